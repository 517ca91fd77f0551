package org.thriftstore.legacy.node;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.thriftstore.legacy.sstable.SstableName;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;

/** Tells which of a node's SSTables are which table's, and remembers those that are nobody's. */
final class Placement {
  private final NodeFiles files;
  private final ListMultimap<String, FoundSstable> byTableName;
  private final Set<FoundSstable> unplaced = Sets.newIdentityHashSet();

  /** Whether the files lie as Cassandra laid them out, so that a folder's name can be trusted. */
  private final boolean isLaidOut;

  Placement(NodeFiles files) {
    this.files = files;
    byTableName = Multimaps.index(files.sstables(), FoundSstable::table);
    unplaced.addAll(files.sstables());
    isLaidOut = files.sstables().stream().anyMatch(file -> file.keyspace().equals("system"));
  }

  /**
   * Takes the table's files.
   *
   * @param hasOwnId whether the table's id is Cassandra's, which tells it from a dropped namesake
   * @param schema all the tables, among which a loose file's may be the only one that fits
   */
  List<SstableName> take(Table table, boolean hasOwnId, List<Table> schema) {
    List<FoundSstable> found = isLaidOut ? laidOut(table, hasOwnId) : loose(table, schema);
    found.forEach(unplaced::remove);
    if (found.stream()
            .map(file -> file.folder().tableId())
            .filter(Objects::nonNull)
            .distinct()
            .count()
        > 1) {
      throw new OperatorException(
          "%s has several folders for %s, which was dropped and made again. Give --from only the one that is meant."
              .formatted(files, table.qualifiedName()));
    }
    return eachOnce(found, table);
  }

  private List<FoundSstable> laidOut(Table table, boolean hasOwnId) {
    List<FoundSstable> named =
        byTableName.get(table.name()).stream()
            .filter(
                file ->
                    file.keyspace().equals(table.keyspace()) && file.folder().isHomeOf(file.name()))
            .toList();
    // A folder without an id is from before 2.1, and Cassandra goes on using it.
    List<FoundSstable> old =
        named.stream().filter(file -> file.folder().tableId() == null).toList();
    return old.isEmpty()
        ? named.stream()
            .filter(file -> !hasOwnId || table.id().equals(file.folder().tableId()))
            .toList()
        : old;
  }

  private List<FoundSstable> loose(Table table, List<Table> schema) {
    boolean isOnlyOfName =
        schema.stream().filter(it -> it.name().equals(table.name())).count() == 1;
    List<FoundSstable> named =
        byTableName.get(table.name()).stream()
            .filter(
                file ->
                    file.namedKeyspace().equals(table.keyspace())
                        || (isOnlyOfName && !hasKeyspaceInPath(file)))
            .toList();
    boolean nothingSaysOtherwise =
        schema.equals(List.of(table))
            && byTableName.keySet().size() == 1
            && files.sstables().stream()
                .allMatch(it -> it.name().table() == null && it.folder().tableId() == null);
    return nothingSaysOtherwise ? files.sstables() : named;
  }

  /** Several keyspaces may each have a table of one name, and then the folders must be believed. */
  private boolean hasKeyspaceInPath(FoundSstable file) {
    return file.name().keyspace() != null
        || byTableName.get(file.table()).stream()
            .anyMatch(it -> !it.keyspace().equals(file.keyspace()));
  }

  /**
   * A counter must not be read twice. Backups keep every flush, so those up to a snapshot's newest
   * generation are in it already.
   */
  private List<SstableName> eachOnce(List<FoundSstable> found, Table table) {
    long newestInSnapshot =
        found.stream()
            .filter(file -> file.isOf(SstableFolder.Kind.SNAPSHOT))
            .mapToLong(file -> file.name().generation())
            .max()
            .orElse(-1);
    Map<Integer, Path> folders = new HashMap<>();
    List<SstableName> names = new ArrayList<>();
    for (FoundSstable file : found) {
      if (file.isOf(SstableFolder.Kind.BACKUPS) && file.name().generation() <= newestInSnapshot) {
        continue;
      }
      Path other = folders.putIfAbsent(file.name().generation(), file.folder().path());
      if (other != null && !other.equals(file.folder().path())) {
        throw new OperatorException(
            "%s and %s both have SSTable %d of %s, so they are of different nodes or times. Give each to `thriftstore adopt` with a --from of its own."
                .formatted(
                    other, file.folder().path(), file.name().generation(), table.qualifiedName()));
      }
      names.add(file.name());
    }
    return names;
  }

  /** The id in the name of the table's folder, if it has one. */
  Optional<UUID> folderId(Table table) {
    return byTableName.get(table.name()).stream()
        .filter(file -> file.keyspace().equals(table.keyspace()))
        .flatMap(file -> Stream.ofNullable(file.folder().tableId()))
        .findFirst();
  }

  boolean isLaidOut() {
    return isLaidOut;
  }

  /** Whether Cassandra itself would have passed over what was not taken. */
  boolean isAsCassandraSawIt() {
    return isLaidOut && files.isLive();
  }

  /** What was not taken, but for Cassandra's own tables. */
  List<FoundSstable> unplaced() {
    return files.sstables().stream()
        .filter(file -> unplaced.contains(file) && !FoundSchema.isSystem(file.namedKeyspace()))
        .toList();
  }
}
