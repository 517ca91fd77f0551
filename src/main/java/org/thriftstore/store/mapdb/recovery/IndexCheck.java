package org.thriftstore.store.mapdb.recovery;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.RowWalk;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/** Compares an index's files with its table's. They are flushed together, so they must agree. */
final class IndexCheck {
  private final Tree rows;
  private final StoredIndex index;
  private final long nowSeconds;
  private long missing;
  private long matchedLasting;
  private @Nullable Bytes firstMissingKey;

  IndexCheck(Tree rows, StoredIndex index, long nowSeconds) {
    this.rows = rows;
    this.index = index;
    this.nowSeconds = nowSeconds;
  }

  /** How they differ, or null. */
  @Nullable String disagreement() {
    try (RowWalk walk = rows.walk(KeySpan.ALL)) {
      for (MergedRows.KeyedParts row; (row = walk.next()) != null; ) {
        findEntriesOf(row);
      }
    }
    if (firstMissingKey != null) {
      return "it lacks %d cells, the first in the row with key %s"
          .formatted(missing, RowsInDoubt.show(firstMissingKey));
    }
    long surplus = lastingEntries() - matchedLasting;
    // A sweep that is still due will remove what is left over.
    return surplus == 0 || entryAt(StoredIndex.UNSWEPT_ROW, CellSpan.ALL) != Found.NOTHING
        ? null
        : "it has %d entries for cells that are not there".formatted(surplus);
  }

  /** An entry that expires outlives its cell by design, so only lasting ones are counted. */
  private enum Found {
    NOTHING,
    EXPIRING,
    LASTING
  }

  private void findEntriesOf(MergedRows.KeyedParts row) {
    Bytes key = RowKeys.decodeKey(row.rowKey());
    try (VisibleEntries cells = rows.read(row, List.of(index.indexedCells()), false, nowSeconds)) {
      for (Entry cell; (cell = cells.next()) != null; ) {
        Bytes termRow = index.termRowOf(key, cell);
        if (termRow != null) {
          count(key, entryAt(termRow, CellSpan.of(StoredIndex.entryKey(row.rowKey(), cell.key()))));
        }
      }
    }
  }

  private void count(Bytes key, Found found) {
    if (found == Found.LASTING) {
      matchedLasting++;
    } else if (found == Found.NOTHING && missing++ == 0) {
      firstMissingKey = key;
    }
  }

  private Found entryAt(Bytes termRow, CellSpan span) {
    try (VisibleEntries entries = index.tree().read(termRow, List.of(span), false, nowSeconds)) {
      Entry entry = entries.next();
      return entry == null ? Found.NOTHING : entry.isExpiring() ? Found.EXPIRING : Found.LASTING;
    }
  }

  private long lastingEntries() {
    long count = 0;
    try (RowWalk terms = index.tree().walk(new KeySpan(Bytes.EMPTY, StoredIndex.UNSWEPT_ROW))) {
      for (MergedRows.KeyedParts term; (term = terms.next()) != null; ) {
        try (VisibleEntries entries =
            index.tree().read(term, List.of(CellSpan.ALL), false, nowSeconds)) {
          for (Entry entry; (entry = entries.next()) != null; ) {
            count += entry.isExpiring() ? 0 : 1;
          }
        }
      }
    }
    return count;
  }
}
