package org.thriftstore.store.mapdb.tree;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.manifest.Manifest;

/**
 * One change to what the store consists of, for {@link Inventory#commit}.
 *
 * @param catalog null if it stays
 * @param tables each takes the place of any with its id, whose other trees are dropped
 * @param log null if the same segments are needed
 */
public record Edit(
    @Nullable Catalog catalog,
    List<StoredTable> tables,
    List<StoredTable> droppedTables,
    Map<Tree, Replacement> files,
    Manifest.@Nullable LogStart log) {
  /** Only saves the numbers and the timestamp that have been given out. */
  public static final Edit NOTHING = new Edit(null, List.of(), List.of(), Map.of(), null);

  /** What a flush or a compaction does to one tree's files. */
  public record Replacement(List<DataFile> removed, @Nullable DataFile added, boolean endsFlush) {
    List<Long> applyTo(List<Long> numbers) {
      List<Long> changed = new ArrayList<>(numbers);
      for (DataFile file : removed) {
        checkState(
            changed.remove(Long.valueOf(file.location().number())), "A merged file is not listed");
      }
      if (added != null) {
        changed.add(added.location().number());
      }
      return changed;
    }
  }

  public static Edit ofSchema(
      Catalog catalog, List<StoredTable> changed, List<StoredTable> dropped) {
    return new Edit(catalog, changed, dropped, Map.of(), null);
  }

  public static Edit ofTable(StoredTable changed) {
    return new Edit(null, List.of(changed), List.of(), Map.of(), null);
  }

  public static Edit ofFlush(Map<Tree, Replacement> flushed, Manifest.@Nullable LogStart log) {
    return new Edit(null, List.of(), List.of(), flushed, log);
  }

  public static Edit ofCompaction(Tree tree, List<DataFile> inputs, @Nullable DataFile merged) {
    Replacement replacement = new Replacement(inputs, merged, /* endsFlush= */ false);
    return new Edit(null, List.of(), List.of(), Map.of(tree, replacement), null);
  }

  /** Deletes the new files of an edit that will not be committed. */
  public void discard() {
    addedFiles().forEach(SharedFile::discard);
  }

  List<DataFile> addedFiles() {
    return files.values().stream().map(Replacement::added).filter(Objects::nonNull).toList();
  }
}
