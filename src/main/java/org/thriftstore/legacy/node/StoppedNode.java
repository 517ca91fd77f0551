package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Joiner;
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
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.commitlog.CommitLog;
import org.thriftstore.legacy.commitlog.TableRef;
import org.thriftstore.legacy.merge.Merge;
import org.thriftstore.legacy.merge.RowSorter;
import org.thriftstore.legacy.schema.NodeRecords;
import org.thriftstore.legacy.schema.NodeRecords.Truncation;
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
  private final CommitLog commitLog;
  private final List<OldTable> batchLogs = new ArrayList<>();
  private final Placement placement;
  private final ReleaseLine release;
  private final NodeRecords records;
  private final @Nullable FoundSchema schema;
  private final Map<UUID, List<Sstable>> sstables = new HashMap<>();
  private final Map<UUID, Truncation> truncations;
  private final @Nullable UUID hostId;

  /**
   * Reads the node's system tables.
   *
   * @param assumed the partitioner of 0.6, which is part of how its keys are stored
   */
  StoppedNode(
      NodeFiles all, Exclusions excluded, Partitioner assumed, Path scratch, long nowSeconds) {
    files = all.without(excluded);
    commitLog =
        CommitLog.of(files.logSegments())
            .withoutTailsOf(
                files.logSegments().stream().filter(excluded::hasTailOf).collect(toSet()));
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
    SystemLayouts.ALL.forEach(this::openSystem);
    for (Table table : SystemLayouts.BATCH_LOGS) {
      if (!excluded.has(table.keyspace(), table.name()) && placement.isAsCassandraSawIt()) {
        openSystem(table);
        batchLogs.add(new OldTable(table, order, release));
      }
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
        replayLog(system.values(), log, unknown -> {});
      }
      records = new NodeRecords(SystemLayouts.ALL, reader);
    }
    schema =
        fromRecords(() -> Optional.ofNullable(records.schema()))
            .map(found -> release.isAtLeast(ReleaseLine.V1_2) ? found : withNewIds(found))
            .orElse(null);
  }

  private void openSystem(Table table) {
    List<SstableName> names =
        placement.isLaidOut() ? placement.take(table, false, List.of()) : List.of();
    sstables.put(table.id(), LiveSstables.among(names, false, Set.of()));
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

  /** Finds the table's SSTables, and keeps those that count. */
  void open(Table table, List<Table> allTables) {
    List<SstableName> names = placement.take(table, schema != null, allTables);
    List<Sstable> live =
        LiveSstables.among(
            names, table.isCounter(), files.isLive() ? records.compacting(table) : Set.of());
    sstables.put(table.id(), live);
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
   * Adds what the tables' SSTables lack: the writes in the commit log and in unfinished batches.
   *
   * @return what there is to say of them
   */
  List<String> replay(
      Collection<OldTable> tables, RowSorter sorter, Path scratch, long nowSeconds) {
    List<OldTable> logged = new ArrayList<>(tables);
    logged.addAll(batchLogs);
    List<String> notes = new ArrayList<>(replayLog(logged, sorter, this::requireExplained));
    Map<TableRef, OldTable> byRef = byRef(tables);
    UnfinishedBatches batches =
        new UnfinishedBatches(
            (ref, writtenMillis) -> {
              OldTable stored = byRef.get(ref);
              return stored == null
                      || stored.table().isCounter()
                      || writtenMillis <= truncationOf(stored.table()).atMillis()
                  ? null
                  : stored;
            },
            sorter);
    long count = 0;
    for (OldTable batchLog : batchLogs) {
      try (RowStream rows =
          new Merge(batchLog, scratch, nowSeconds, bytes -> {})
              .rows(List.of(sourcesOf(batchLog, sorter)))) {
        count += batches.apply(batchLog.table(), rows);
      }
    }
    if (count > 0) {
      notes.add(
          "Logged batches that %s had not finished, and that are applied: %d"
              .formatted(files, count));
    }
    return notes;
  }

  private List<String> replayLog(
      Collection<OldTable> tables, RowSorter sorter, Consumer<TableRef> unknown) {
    Map<TableRef, OldTable> byRef = byRef(tables);
    Map<UUID, Predicate<LogPosition>> wanted = new HashMap<>();
    for (OldTable stored : tables) {
      FlushedLog flushed = FlushedLog.of(ownSstablesOf(stored.table()), hostId);
      LogPosition truncated = truncationOf(stored.table()).position();
      wanted.put(stored.table().id(), at -> !flushed.covers(at) && at.compareTo(truncated) > 0);
    }
    return commitLog.replay(
        ref -> {
          if (!byRef.containsKey(ref)) {
            unknown.accept(ref);
          }
          return byRef.get(ref);
        },
        (table, position) -> requireNonNull(wanted.get(table.table().id())).test(position),
        logged -> sorter.add(logged.table(), logged.update()));
  }

  /**
   * Without those that were flushed beyond the end of this log. They were copied in from another
   * node, and would hide every write since. A counter's are kept, as none may be replayed twice,
   * and so are all if the system tables show that it is the log that is out of date.
   */
  private List<Sstable> ownSstablesOf(Table table) {
    Predicate<Sstable> isBeyondLog =
        sstable ->
            sstable.statistics().flushed().stream()
                .anyMatch(it -> it.upTo().segment() > commitLog.lastId());
    boolean isLogCurrent =
        placement.isLaidOut()
            && SystemLayouts.ALL.stream()
                .flatMap(it -> sstablesOf(it).stream())
                .noneMatch(isBeyondLog);
    return isLogCurrent && !table.isCounter()
        ? sstablesOf(table).stream().filter(isBeyondLog.negate()).toList()
        : sstablesOf(table);
  }

  private Map<TableRef, OldTable> byRef(Collection<OldTable> tables) {
    Map<TableRef, OldTable> byRef = new HashMap<>();
    for (OldTable stored : tables) {
      Table table = stored.table();
      byRef.put(new TableRef.Identified(loggedId(table)), stored);
      byRef.put(new TableRef.Named(table.keyspace(), table.name()), stored);
      String number = table.option(TableOption.ID);
      if (number != null) {
        byRef.put(new TableRef.Numbered(Integer.parseInt(number)), stored);
      }
    }
    return byRef;
  }

  private Truncation truncationOf(Table table) {
    return truncations.getOrDefault(loggedId(table), Truncation.NONE);
  }

  private UUID loggedId(Table table) {
    return schema != null || FoundSchema.isSystem(table.keyspace())
        ? table.id()
        : placement
            .folderId(table)
            .orElseGet(() -> TableDraft.idFromName(table.keyspace(), table.name()));
  }

  /** Refuses a log that names a user's table in a way that only the node's own schema explains. */
  private void requireExplained(TableRef unknown) {
    if (schema == null
        && unknown instanceof TableRef.Numbered number
        && number.id() >= FIRST_USER_NUMBER) {
      throw new OperatorException(
          "The commit log of %s names its tables by number, and no schema is stored to explain them. To go on without it, add --exclude %s"
              .formatted(files, Joiner.on(',').join(files.logSegments())));
    }
  }
}
