package org.thriftstore.store.mapdb.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.View;
import org.thriftstore.store.mapdb.write.IndexUpdates;
import org.thriftstore.store.mapdb.write.Journal;
import org.thriftstore.store.mapdb.write.MutationResolver;
import org.thriftstore.store.mapdb.write.RowLocks;

/** Fills a new index from a table's rows, while writers go on and keep it right behind the walk. */
public final class IndexBuilder {
  private static final int CELLS_PER_STEP = 256;

  /** The walk takes a fresh view this often, so that it keeps no flushed memtable in memory. */
  private static final int ROWS_PER_VIEW = 256;

  private final MapDbOptions options;
  private final Journal journal;
  private final MutationResolver resolver;

  public IndexBuilder(MapDbOptions options, Journal journal, MutationResolver resolver) {
    this.options = options;
    this.journal = journal;
    this.resolver = resolver;
  }

  /** The index must have been published, so that new writes maintain it. */
  void fill(Tree rows, StoredIndex index) {
    journal.awaitWriters();
    Bytes only = index.onlyCellKey();
    for (List<Bytes> rowKeys = rowKeysFrom(rows, Bytes.EMPTY);
        !rowKeys.isEmpty();
        rowKeys = rowKeysFrom(rows, EntryKeys.successor(rowKeys.get(rowKeys.size() - 1)))) {
      for (Bytes rowKey : rowKeys) {
        CellSpan left = only == null ? CellSpan.ALL : CellSpan.of(only);
        while (left != null) {
          left = fillStep(rows, index, rowKey, left);
        }
      }
    }
  }

  private static List<Bytes> rowKeysFrom(Tree tree, Bytes from) {
    View view = tree.acquire();
    try {
      MergedRows rows = new MergedRows(view.sources(), new KeySpan(from, null));
      List<Bytes> rowKeys = new ArrayList<>();
      for (MergedRows.KeyedParts row;
          rowKeys.size() < ROWS_PER_VIEW && (row = rows.next()) != null; ) {
        rowKeys.add(Bytes.wrap(row.rowKey().toArray()));
      }
      return rowKeys;
    } finally {
      view.release();
    }
  }

  /** Indexes the first cells of a span, and gives the rest of it. */
  private @Nullable CellSpan fillStep(Tree rows, StoredIndex index, Bytes rowKey, CellSpan span) {
    Bytes key = RowKeys.decodeKey(rowKey);
    RowLocks.Held held = journal.admit(List.of(key));
    try {
      long nowSeconds = options.nowSeconds();
      List<Entry> cells = rows.read(rowKey, List.of(span), false, nowSeconds).take(CELLS_PER_STEP);
      IndexUpdates indexUpdates =
          new IndexUpdates(key, rowKey, resolver.nextSequence(), nowSeconds);
      cells.forEach(cell -> indexUpdates.move(index, null, cell));
      List<TreeUpdate> updates = new ArrayList<>();
      indexUpdates.addTo(updates);
      journal.commit(updates, nowSeconds);
      return cells.size() < CELLS_PER_STEP
          ? null
          : span.startingAt(EntryKeys.successor(cells.get(cells.size() - 1).key()));
    } finally {
      held.release();
    }
  }
}
