package org.thriftstore.store.mapdb.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.Activities;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.RowLocks;
import org.thriftstore.store.mapdb.tree.RowWalk;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.VisibleEntries;
import org.thriftstore.store.mapdb.write.IndexUpdates;
import org.thriftstore.store.mapdb.write.Journal;
import org.thriftstore.store.mapdb.write.MutationResolver;

/**
 * Removes the index entries that a large deletion left. Readers check each hit, so those only take
 * space. The deletion's log record marks its row in the index, so a crash does not forget the work.
 */
public final class IndexSweeper {
  /**
   * The cells' old values are gone, so a sweep visits every term. It serves this many rows at once.
   */
  private static final int MARKS_PER_SWEEP = 1024;

  private final StoreContext context;
  private final Inventory inventory;
  private final Journal journal;
  private final MutationResolver resolver;

  public IndexSweeper(
      StoreContext context, Inventory inventory, Journal journal, MutationResolver resolver) {
    this.context = context;
    this.inventory = inventory;
    this.journal = journal;
    this.resolver = resolver;
  }

  public void sweepAll() {
    for (StoredTable stored : inventory.tables()) {
      for (StoredIndex index : stored.indexes()) {
        if (index.onlyCellKey() == null) {
          sweepWhileMarked(stored, index);
        }
      }
    }
  }

  private void sweepWhileMarked(StoredTable stored, StoredIndex index) {
    for (NavigableMap<Bytes, Long> marks = marksIn(index);
        !marks.isEmpty();
        marks = marksIn(index)) {
      sweep(stored, index, marks);
      marks.forEach((mark, sequence) -> unmark(index, mark, sequence));
    }
  }

  /** The sequence number of each mark, by its key. */
  private NavigableMap<Bytes, Long> marksIn(StoredIndex index) {
    NavigableMap<Bytes, Long> marks = new TreeMap<>();
    try (VisibleEntries entries =
        index.tree().read(StoredIndex.UNSWEPT_ROW, List.of(CellSpan.ALL), false, seconds())) {
      for (Entry mark; marks.size() < MARKS_PER_SWEEP && (mark = entries.next()) != null; ) {
        marks.put(mark.key(), mark.timestamp());
      }
    }
    return marks;
  }

  private void sweep(StoredTable stored, StoredIndex index, NavigableMap<Bytes, Long> marks) {
    Tree tree = index.tree();
    CellSpan marked =
        new CellSpan(
            marks.firstKey(), EntryKeys.concatenate(marks.lastKey(), EntryKeys.AFTER_CELLS));
    try (RowWalk terms = tree.walk(new KeySpan(Bytes.EMPTY, StoredIndex.UNSWEPT_ROW));
        Activities.Activity activity =
            context
                .activities()
                .begin(StoreStatistics.Task.INDEX_SWEEP, stored.table(), tree.size().rows())) {
      for (MergedRows.KeyedParts term; (term = terms.next()) != null; ) {
        journal.checkOpen();
        try (VisibleEntries entries = tree.read(term, List.of(marked), false, seconds())) {
          for (Entry entry; (entry = entries.next()) != null; ) {
            journal.checkOpen();
            Bytes mark = marks.floorKey(entry.key());
            if (mark != null && entry.key().startsWith(mark)) {
              removeIfStale(stored.rows(), index, term.rowKey(), mark, entry.key());
            }
          }
        }
        activity.advance(term.parts().size());
      }
    }
  }

  private void removeIfStale(
      Tree rows, StoredIndex index, Bytes termRow, Bytes mark, Bytes entryKey) {
    Bytes rowKey = StoredIndex.rowAt(mark);
    Bytes key = RowKeys.decodeKey(rowKey);
    List<CellSpan> cell = List.of(CellSpan.of(entryKey.slice(mark.length(), entryKey.length())));
    RowLocks.Held held = journal.admit(List.of(key));
    try {
      long nowSeconds = context.nowSeconds();
      IndexUpdates indexUpdates = resolver.indexUpdates(key, rowKey, nowSeconds);
      try (VisibleEntries standing = rows.read(rowKey, cell, false, indexUpdates.seconds())) {
        if (!termRow.equals(index.termRowOf(key, standing.next()))) {
          indexUpdates.remove(index, termRow, entryKey);
        }
      }
      List<TreeUpdate> updates = new ArrayList<>();
      indexUpdates.addTo(updates);
      journal.commit(updates, /* onlyDeletes= */ true, nowSeconds);
    } finally {
      held.release();
    }
  }

  /** A mark that was made again during the sweep is newer, and stays. */
  private void unmark(StoredIndex index, Bytes mark, long sequence) {
    RowUpdate update =
        new RowUpdate(
            StoredIndex.UNSWEPT_ROW,
            List.of(Entry.ofDeletion(mark, sequence, seconds())),
            List.of());
    RowLocks.Held held = journal.admit(List.of(RowKeys.decodeKey(StoredIndex.rowAt(mark))));
    try {
      journal.commit(
          List.of(new TreeUpdate(index.tree(), update)),
          /* onlyDeletes= */ true,
          context.nowSeconds());
    } finally {
      held.release();
    }
  }

  private long seconds() {
    return StoredIndex.indexSeconds(context.nowSeconds());
  }
}
