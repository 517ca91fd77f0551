package org.thriftstore.legacy.node;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

  /** Whether the files lie as Cassandra laid them out, so that a folder's name can be trusted. */
  private final boolean isLaidOut;

  private final Set<Path> dataDirectories;

  /** By {@link #realPathOf}, as a link may give a folder two names. */
  private final Set<Path> taken = new HashSet<>();

  Placement(NodeFiles files) {
    this.files = files;
    byTableName = Multimaps.index(files.sstables(), FoundSstable::table);
    dataDirectories =
        files.sstables().stream()
            .filter(file -> file.keyspace().equals("system"))
            .map(file -> file.folder().dataDirectoryOf(file.name()))
            .collect(toSet());
    isLaidOut = !dataDirectories.isEmpty();
  }

  /**
   * Takes the table's files.
   *
   * @param hasOwnId whether the table's id is Cassandra's, which tells it from a dropped namesake
   * @param schema all the tables, among which a loose file's may be the only one that fits
   */
  List<SstableName> take(Table table, boolean hasOwnId, List<Table> schema) {
    List<FoundSstable> found = isLaidOut ? laidOut(table, hasOwnId) : loose(table, schema);
    found.forEach(file -> taken.add(realPathOf(file)));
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
            .filter(file -> file.keyspace().equals(table.keyspace()) && isInPlace(file))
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

  /** Whether Cassandra would look for it there, and it is not in a copy inside a data directory. */
  boolean isInPlace(FoundSstable file) {
    Path own = file.folder().dataDirectoryOf(file.name());
    return file.folder().isHomeOf(file.name())
        && (dataDirectories.stream().noneMatch(it -> own.startsWith(it) && !own.equals(it))
            || files.hasRoot(own));
  }

  /** Whether the table has a folder, beside that of the file. Cassandra makes one for each. */
  boolean hasFolderOf(Table table, FoundSstable file) {
    String withId = table.name() + "-" + table.id().toString().replace("-", "");
    return Stream.of(table.name(), withId)
        .anyMatch(name -> Files.isDirectory(file.folder().home().resolveSibling(name)));
  }

  private static Path realPathOf(FoundSstable file) {
    return FolderWalk.realPath(file.folder().path()).resolve(file.name().stem());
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
    Set<Path> seen = new HashSet<>();
    List<SstableName> names = new ArrayList<>();
    for (FoundSstable file : found) {
      if ((file.isOf(SstableFolder.Kind.BACKUPS) && file.name().generation() <= newestInSnapshot)
          || !seen.add(realPathOf(file))) {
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
        .filter(
            file ->
                !FoundSchema.isSystem(file.namedKeyspace()) && !taken.contains(realPathOf(file)))
        .toList();
  }
}
