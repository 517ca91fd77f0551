package org.thriftstore.store.mapdb.merge;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.BlockCache;
import org.thriftstore.store.mapdb.file.ContentsTally;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.DataFileWriter;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RangeDeletions;
import org.thriftstore.store.mapdb.row.RowSource;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.Tree;

/**
 * Merges some of a tree's memtables or files into one file, for a flush or a compaction. It drops
 * what is overwritten or deleted, and the values of expired cells. A compaction also drops the
 * tombstones that are past their gc grace and shadow nothing in the rest of the tree.
 */
public final class FileMerge {
  /** Hears how far the merge has read, and may end it by throwing. */
  public interface Observer {
    Observer NONE = (rows, bytes) -> {};

    void passed(int rows, int bytes) throws IOException;
  }

  /** The tree that a compaction's inputs are in. Without it every tombstone is kept. */
  private final @Nullable Tree tree;

  private final List<? extends RowSource> inputs;
  private final int gcGraceSeconds;
  private final long nowSeconds;
  private final Observer observer;

  private Bytes rowKey = Bytes.EMPTY;
  private boolean othersChecked;
  private long othersMinTimestamp;
  private boolean othersHaveRow;

  private FileMerge(
      @Nullable Tree tree,
      List<? extends RowSource> inputs,
      int gcGraceSeconds,
      long nowSeconds,
      Observer observer) {
    this.tree = tree;
    this.inputs = inputs;
    this.gcGraceSeconds = gcGraceSeconds;
    this.nowSeconds = nowSeconds;
    this.observer = observer;
  }

  public static FileMerge ofMemtables(
      List<Memtable> inputs, int gcGraceSeconds, long nowSeconds, Observer observer) {
    return new FileMerge(null, inputs, gcGraceSeconds, nowSeconds, observer);
  }

  static FileMerge ofFiles(
      Tree tree, List<DataFile> inputs, int gcGraceSeconds, long nowSeconds, Observer observer) {
    return new FileMerge(tree, inputs, gcGraceSeconds, nowSeconds, observer);
  }

  /** There is no file if nothing is left. */
  public @Nullable DataFile writeTo(FileLocation location, BlockCache cache, long expectedBytes)
      throws IOException {
    try (DataFileWriter out =
        new DataFileWriter(
            location,
            cache,
            expectedBytes,
            new ContentsTally(nowSeconds, gcGraceSeconds, tree != null))) {
      MergedRows rows = new MergedRows(inputs, KeySpan.ALL);
      for (MergedRows.KeyedParts parts; (parts = rows.next()) != null; ) {
        rowKey = parts.rowKey();
        othersChecked = false;
        observer.passed(parts.parts().size(), 0);
        out.startRow(rowKey);
        MergedRow row = new MergedRow(parts.parts(), nowSeconds);
        row.seek(CellSpan.ALL, false);
        copyBoundaries(row.deletions(), out);
        copyCells(row, out);
      }
      return out.finish();
    }
  }

  private void copyBoundaries(RangeDeletions deletions, DataFileWriter out) throws IOException {
    Entry inForce = null;
    for (Bytes key = EntryKeys.BEFORE_CELLS; key != null; key = deletions.nextChange()) {
      observer.passed(0, key.length());
      Entry deletion = deletions.inForceAt(key);
      Entry kept = deletion == null || canPurge(deletion) ? null : deletion;
      if (!RangeDeletions.same(inForce, kept)) {
        out.add(RangeDeletions.boundary(EntryKeys.boundaryAt(key), kept));
        inForce = kept;
      }
    }
  }

  private void copyCells(MergedRow row, DataFileWriter out) throws IOException {
    for (Entry entry; (entry = row.next()) != null; ) {
      observer.passed(0, entry.wholeSize());
      if (row.deletions().covers(entry)) {
        continue;
      }
      if (entry.isLive(nowSeconds)) {
        out.add(entry);
      } else if (!canPurge(entry)) {
        out.add(entry.isDeletion() ? entry : entry.asDeletionAt(entry.key()));
      }
    }
  }

  private boolean canPurge(Entry dead) {
    if (tree == null || !dead.isPastGrace(gcGraceSeconds, nowSeconds)) {
      return false;
    }
    if (!othersChecked) {
      checkOthers(tree);
    }
    return !othersHaveRow || dead.timestamp() < othersMinTimestamp;
  }

  private void checkOthers(Tree whole) {
    othersChecked = true;
    othersHaveRow = false;
    othersMinTimestamp = Long.MAX_VALUE;
    try (Lease lease = whole.lease()) {
      for (RowSource source : lease.sources()) {
        if (!inputs.contains(source) && source.part(rowKey) != null) {
          othersHaveRow = true;
          othersMinTimestamp = Math.min(othersMinTimestamp, source.minTimestamp());
        }
      }
    }
  }
}
