package org.thriftstore.store.mapdb.write;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Condition;
import org.thriftstore.store.mapdb.read.Reader;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/** What a conditional write reads of its row, and the newest timestamp among that. */
final class LockedRow {
  private final Tree tree;
  private final Bytes rowKey;
  private final DataType comparator;
  private final long nowSeconds;
  private long newestTimestamp = Long.MIN_VALUE;

  LockedRow(Tree tree, Bytes rowKey, DataType comparator, long nowSeconds) {
    this.tree = tree;
    this.rowKey = rowKey;
    this.comparator = comparator;
    this.nowSeconds = nowSeconds;
  }

  /** The cells that decide a condition. */
  List<Cell> cellsFor(Condition condition) {
    List<Cell> cells =
        Reader.cells(tree, rowKey, comparator, condition.slice(), nowSeconds)
            .take(condition.cellsToRead());
    cells.forEach(cell -> note(cell.timestamp()));
    return cells;
  }

  /**
   * The changes with a timestamp above all that was read, and all that they must outrank. That may
   * lie ahead of the server's time, which stays as it is: one client's clock must not move it.
   */
  List<Change> stamp(List<Change> changes, long serverTimestamp) {
    try (Lease lease = tree.lease()) {
      MergedRow row = new MergedRow(lease.parts(rowKey), nowSeconds);
      for (Change change : changes) {
        if (change instanceof Change.Put put) {
          noteWhatCouldHide(row, EntryKeys.ofCell(put.name(), comparator));
        } else if (change instanceof Change.DeleteCell delete) {
          noteVisible(NameRange.of(delete.name()));
        } else if (change instanceof Change.DeleteRange delete) {
          noteVisible(delete.range());
        }
      }
    }
    if (newestTimestamp == Long.MAX_VALUE) {
      throw RequestException.invalid(
          "The row has a cell or a deletion with the greatest possible timestamp, which a conditional write cannot outrank");
    }
    long timestamp = Math.max(serverTimestamp, newestTimestamp + 1);
    return changes.stream().map(change -> change.stampedAt(timestamp)).toList();
  }

  private void noteWhatCouldHide(MergedRow row, Bytes cellKey) {
    row.seek(CellSpan.of(cellKey), false);
    note(row.next());
    note(row.deletions().inForceAt(cellKey));
  }

  private void noteVisible(NameRange range) {
    List<CellSpan> span = List.of(CellSpan.of(range, comparator));
    try (VisibleEntries entries = tree.read(rowKey, span, false, nowSeconds)) {
      for (Entry entry; (entry = entries.next()) != null; ) {
        note(entry);
      }
    }
  }

  private void note(@Nullable Entry entry) {
    if (entry != null) {
      note(entry.timestamp());
    }
  }

  private void note(long timestamp) {
    newestTimestamp = Math.max(newestTimestamp, timestamp);
  }
}
