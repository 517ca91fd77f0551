package org.thriftstore.store.mapdb.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.row.Varints;

/**
 * A memtable's row as it changes. Merging one cell into the tree copies a whole leaf, so a wide
 * row's small writes wait in a backlog, until there are enough of them or somebody reads the row.
 */
final class RowSlot {
  private static final int OVERHEAD_BYTES = 144;
  private static final int MAX_BACKLOG_BYTES = 32 << 10;

  /** So that a backlog adds little to its row's memory. */
  private static final int TREE_BYTES_PER_BACKLOG_BYTE = 3;

  private static final int MIN_BACKLOG_BYTES = 1 << 10;

  private volatile Node root;
  private volatile @Nullable BytesBuilder backlog;
  private long lastWriteSeconds;

  /** As last reported. A read that merges the backlog leaves it for the next write to correct. */
  private long heapBytes;

  RowSlot(Node root) {
    this.root = root;
    heapBytes = measure();
  }

  synchronized long heapBytes() {
    return heapBytes;
  }

  /** Gives the growth in bytes of heap. */
  synchronized long apply(RowUpdate update, long nowSeconds) {
    lastWriteSeconds = nowSeconds;
    long room = Math.min(MAX_BACKLOG_BYTES, root.heapBytes() / TREE_BYTES_PER_BACKLOG_BYTE);
    if (room >= MIN_BACKLOG_BYTES
        && update.deletedSpans().isEmpty()
        && 2L * update.estimatedSize() < room) {
      BytesBuilder waiting =
          backlog == null ? new BytesBuilder(2 * update.estimatedSize()) : backlog;
      update.cells().forEach(cell -> Varints.addSized(waiting, cell.encoded()));
      backlog = waiting;
      if (waiting.length() >= room) {
        mergeBacklog();
      }
    } else {
      // Earlier writes go in first, or a reader could see this one without them.
      mergeBacklog();
      root = MemoryRow.apply(root, update, nowSeconds);
    }
    long before = heapBytes;
    heapBytes = measure();
    return heapBytes - before;
  }

  RowPart read() {
    if (backlog != null) {
      mergeBacklog();
    }
    return new MemoryRow(root);
  }

  private synchronized void mergeBacklog() {
    BytesBuilder waiting = backlog;
    if (waiting != null) {
      List<Entry> cells = new ArrayList<>();
      for (FieldReader in = new FieldReader(Bytes.wrap(waiting.array(), 0, waiting.length()));
          in.hasMore(); ) {
        cells.add(Entry.decode(in.sized()));
      }
      root =
          MemoryRow.apply(
              root,
              RowUpdate.of(Bytes.EMPTY, cells, List.of(), lastWriteSeconds),
              lastWriteSeconds);
      backlog = null;
    }
  }

  private long measure() {
    BytesBuilder waiting = backlog;
    return root.heapBytes() + OVERHEAD_BYTES + (waiting == null ? 0 : waiting.array().length);
  }
}
