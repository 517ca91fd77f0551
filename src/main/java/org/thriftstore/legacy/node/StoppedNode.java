package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.commitlog.CommitLog;
import org.thriftstore.legacy.commitlog.TableRef;
import org.thriftstore.legacy.merge.Merge;
import org.thriftstore.legacy.merge.RowSorter;
import org.thriftstore.legacy.schema.NodeRecords;
import org.thriftstore.legacy.schema.RingView;
import org.thriftstore.legacy.schema.SystemLayouts;
import org.thriftstore.legacy.sstable.FlushedLog;
import org.thriftstore.legacy.sstable.LiveSstables;
import org.thriftstore.legacy.sstable.Sstable;
import org.thriftstore.legacy.sstable.SstableName;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.TableDraft;

/** One node, or one set of loose files: its system tables, and the sources of each table's rows. */
final class StoppedNode {
  /** Cassandra numbered its own tables below this, up to 1.1. */
  private static final int FIRST_USER_NUMBER = 1000;

  private final NodeFiles files;
  private final Placement placement;
  private final ReleaseLine release;
  private final NodeRecords records;
  private final @Nullable FoundSchema schema;
  private final Map<UUID, List<Sstable>> sstables = new HashMap<>();
  private final Map<UUID, LogPosition> truncations;
  private final @Nullable UUID hostId;

  /**
   * Reads the node's system tables.
   *
   * @param assumed the partitioner of 0.6, which is part of how its keys are stored
   */
  StoppedNode(NodeFiles files, Partitioner assumed, Path scratch, long nowSeconds) {
    this.files = files;
    placement = new Placement(files);
    release =
        files.sstables().stream()
            .map(FoundSstable::release)
            .max(Comparator.naturalOrder())
            .orElse(ReleaseLine.V0_6);
    // Any order will do for tables that are read whole, and this one takes every key.
    Partitioner order = release == ReleaseLine.V0_6 ? assumed : Partitioners.BYTE_ORDERED;
    Map<Table, OldTable> system =
        Maps.toMap(SystemLayouts.ALL, table -> new OldTable(table, order, release));
    for (Table table : SystemLayouts.ALL) {
      List<SstableName> names =
          placement.isLaidOut() ? placement.take(table, false, List.of()) : List.of();
      sstables.put(table.id(), LiveSstables.among(names, false, Set.of()));
    }
    try (RowSorter log = new RowSorter(scratch)) {
      Function<Table, RowStream> reader =
          table -> {
            OldTable stored = requireNonNull(system.get(table));
            return new Merge(stored, scratch, nowSeconds, bytes -> {})
                .rows(List.of(sourcesOf(stored, log)));
          };
      // A truncation is flushed at once, so its record is never in the log alone.
      NodeRecords flushed = new NodeRecords(List.of(SystemLayouts.LOCAL), reader);
      truncations = fromRecords(flushed::truncations);
      hostId = fromRecords(flushed::hostId).orElse(null);
      // Without the system tables' SSTables, the log would give only the schema's last changes.
      if (placement.isLaidOut() || release == ReleaseLine.V0_6) {
        replay(system.values(), log, unknown -> {});
      }
      records = new NodeRecords(SystemLayouts.ALL, reader);
    }
    schema =
        fromRecords(() -> Optional.ofNullable(records.schema()))
            .map(found -> release.isAtLeast(ReleaseLine.V1_2) ? found : withNewIds(found))
            .orElse(null);
  }

  /** Tables had no ids then, and those made from their names are the same for ab.c and a.bc. */
  private static FoundSchema withNewIds(FoundSchema found) {
    return new FoundSchema(
        Maps.transformValues(
            found.keyspaces(),
            keyspace ->
                keyspace.withTables(
                    Maps.transformValues(
                        keyspace.tables(),
                        table -> table.toBuilder().id(UUID.randomUUID()).build()))),
        found.omissions());
  }

  /** Many SSTables have no checksums, so damage can take any form. */
  private <T> T fromRecords(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (OperatorException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new OperatorException(
          "The system tables in %s are damaged (%s). To go on without them, run `thriftstore adopt` with --exclude system and a --schema."
              .formatted(files, e.getMessage()),
          e);
    }
  }

  NodeFiles files() {
    return files;
  }

  Placement placement() {
    return placement;
  }

  ReleaseLine release() {
    return release;
  }

  NodeRecords records() {
    return records;
  }

  /** Null if the node stores none. */
  @Nullable FoundSchema schema() {
    return schema;
  }

  RingView ring(Partitioner partitioner) {
    return fromRecords(() -> records.ring(partitioner));
  }

  /** The release as the node recorded it, or else the line that writes such files. */
  String releaseName() {
    if (!records.releaseVersion().isEmpty()) {
      return records.releaseVersion();
    }
    return release == ReleaseLine.V3 ? "3" : release.name().substring(1).replace('_', '.');
  }

  /** Finds the table's SSTables, and gives those that count. */
  List<Sstable> open(Table table, List<Table> allTables) {
    List<SstableName> names = placement.take(table, schema != null, allTables);
    List<Sstable> live =
        LiveSstables.among(
            names, table.isCounter(), files.isLive() ? records.compacting(table) : Set.of());
    sstables.put(table.id(), live);
    return live;
  }

  /** The table's SSTables, and its part of a log that has been replayed. */
  List<PieceSource> sourcesOf(OldTable table, RowSorter log) {
    List<PieceSource> sources = new ArrayList<>(log.sources(table));
    sstablesOf(table.table()).forEach(sstable -> sources.add(sstable.rows(table)));
    return sources;
  }

  List<Sstable> sstablesOf(Table table) {
    return sstables.getOrDefault(table.id(), List.of());
  }

  /**
   * Adds the logged writes that the tables' SSTables lack. Those of a table that was never opened
   * are only decoded, as a log of Cassandra 3 cannot be read past a table without its definition.
   *
   * @param unknown told of the other tables that the log names
   * @return what there is to say of the log
   */
  List<String> replay(Collection<OldTable> tables, RowSorter sorter, Consumer<TableRef> unknown) {
    Map<TableRef, OldTable> byRef = new HashMap<>();
    Map<UUID, FlushedLog> flushed = new HashMap<>();
    Map<UUID, LogPosition> truncated = new HashMap<>();
    for (OldTable stored : tables) {
      Table table = stored.table();
      UUID id = loggedId(table);
      byRef.put(new TableRef.Identified(id), stored);
      byRef.put(new TableRef.Named(table.keyspace(), table.name()), stored);
      String number = table.option(TableOption.ID);
      if (number != null) {
        byRef.put(new TableRef.Numbered(Integer.parseInt(number)), stored);
      }
      truncated.put(table.id(), truncations.getOrDefault(id, LogPosition.NONE));
      if (sstables.containsKey(table.id())) {
        flushed.put(table.id(), FlushedLog.of(sstablesOf(table), hostId));
      }
    }
    return CommitLog.of(files.logSegments())
        .replay(
            ref -> {
              if (!byRef.containsKey(ref)) {
                unknown.accept(ref);
              }
              return byRef.get(ref);
            },
            (table, position) -> {
              FlushedLog done = flushed.get(table.table().id());
              return done != null
                  && !done.covers(position)
                  && position.compareTo(requireNonNull(truncated.get(table.table().id()))) > 0;
            },
            logged -> sorter.add(logged.table(), logged.update()));
  }

  private UUID loggedId(Table table) {
    return schema != null || FoundSchema.isSystem(table.keyspace())
        ? table.id()
        : placement
            .folderId(table)
            .orElseGet(() -> TableDraft.idFromName(table.keyspace(), table.name()));
  }

  /** Whether the log names a user's table in a way that only the node's own schema explains. */
  boolean cannotTell(TableRef ref) {
    return schema == null
        && ref instanceof TableRef.Numbered number
        && number.id() >= FIRST_USER_NUMBER;
  }
}
