package org.thriftstore.store.mapdb.manifest;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Catalog;

/** Everything that a start needs to find the data. {@link ManifestFile} keeps it. */
public record Manifest(
    UUID storeId, String partitioner, Progress progress, Catalog catalog, List<TreeFiles> trees) {
  /**
   * The numbers that move on as a store runs.
   *
   * @param generation counts the commits, and is 0 in format 1
   * @param nextNumber above every tree's id and every file's number
   * @param lastTimestamp no server timestamp in a data file is greater
   */
  public record Progress(long generation, LogStart log, long nextNumber, long lastTimestamp) {}

  /**
   * Where the writes are that no data file has.
   *
   * @param directory where the log was, or null if every write is in a data file
   * @param firstSegment the oldest segment with such writes, or the next one to be made
   */
  public record LogStart(@Nullable String directory, long firstSegment) {
    public static LogStart inUse(Path directory, long firstSegment) {
      return new LogStart(directory.toAbsolutePath().toString(), firstSegment);
    }

    public static LogStart unused(long nextSegment) {
      return new LogStart(null, nextSegment);
    }
  }

  /**
   * The files of a table's rows or, with an index's identity, of that index.
   *
   * @param building whether it is an index that may still lack entries
   */
  public record TreeFiles(
      long id, UUID table, @Nullable String index, boolean building, List<Long> files) {
    public static TreeFiles ofRows(long id, UUID table, List<Long> files) {
      return new TreeFiles(id, table, null, false, files);
    }

    public TreeFiles withFiles(List<Long> others) {
      return new TreeFiles(id, table, index, building, others);
    }
  }

  /** The first manifest of a new store, which needs no log. */
  public static Manifest ofNewStore(
      Partitioner partitioner,
      long nextSegment,
      long nextNumber,
      long lastTimestamp,
      Catalog catalog,
      List<TreeFiles> trees) {
    Progress progress = new Progress(1, LogStart.unused(nextSegment), nextNumber, lastTimestamp);
    return new Manifest(UUID.randomUUID(), partitioner.className(), progress, catalog, trees);
  }

  /** Format 1 did not say whether an index was complete, and one could be left partial. */
  public boolean vouchesForItsIndexes() {
    return progress.generation > 0;
  }

  public LogStart log() {
    return progress.log;
  }

  public Set<Long> fileNumbers() {
    return trees.stream().flatMap(tree -> tree.files.stream()).collect(Collectors.toSet());
  }

  /** This manifest after some edits, in order. */
  Manifest after(List<ManifestEdit> edits) {
    if (edits.isEmpty()) {
      return this;
    }
    Map<Long, TreeFiles> byId = new TreeMap<>();
    trees.forEach(tree -> byId.put(tree.id, tree));
    edits.forEach(edit -> edit.applyTo(byId));
    return new Manifest(
        storeId,
        partitioner,
        edits.get(edits.size() - 1).progress(),
        CatalogEdit.applyAll(catalog, Lists.transform(edits, ManifestEdit::catalog)),
        List.copyOf(byId.values()));
  }
}
