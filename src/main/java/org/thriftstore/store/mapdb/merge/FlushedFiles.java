package org.thriftstore.store.mapdb.merge;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.Activities;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;

/** Writes memtables to data files. */
public final class FlushedFiles {
  private FlushedFiles() {}

  /**
   * A file for each tree that has such memtables, or no file at all.
   *
   * @param chosen picks the memtables from a tree's lease
   */
  public static Map<Tree, Edit.Replacement> write(
      StoreContext context, Inventory inventory, Function<Lease, List<Memtable>> chosen)
      throws IOException {
    Map<Tree, Edit.Replacement> flushed = new HashMap<>();
    boolean complete = false;
    try {
      for (StoredTable stored : inventory.tables()) {
        for (Tree tree : stored.trees()) {
          try (Lease lease = tree.lease()) {
            List<Memtable> memtables = chosen.apply(lease);
            if (!memtables.stream().allMatch(Memtable::isEmpty)) {
              DataFile file =
                  write(context, stored, tree, memtables, context.file(inventory.newNumber()));
              flushed.put(tree, new Edit.Replacement(List.of(), file, /* endsFlush= */ true));
            }
          }
        }
      }
      complete = true;
      return flushed;
    } finally {
      if (!complete) {
        Edit.ofFlush(flushed, null).discard();
      }
    }
  }

  /** The memtables of one of a table's trees, as one open file. There is none if they are empty. */
  public static @Nullable DataFile write(
      StoreContext context,
      StoredTable stored,
      Tree tree,
      List<Memtable> memtables,
      FileLocation location)
      throws IOException {
    long bytes = memtables.stream().mapToLong(Memtable::heapBytes).sum();
    long rows = memtables.stream().mapToLong(Memtable::rowCount).sum();
    try (Activities.Activity activity =
        context.activities().begin(StoreStatistics.Task.FLUSH, stored.table(), rows)) {
      return FileMerge.ofMemtables(
              memtables,
              stored.gcGraceSeconds(tree),
              stored.secondsIn(tree, context.nowSeconds()),
              (rowsRead, bytesRead) -> activity.advance(rowsRead))
          .writeTo(location, context.cache(), bytes);
    }
  }
}
