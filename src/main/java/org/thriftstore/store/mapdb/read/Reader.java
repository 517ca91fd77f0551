package org.thriftstore.store.mapdb.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/**
 * The read path. A read waits for no log or disk write, and sees each row as it was when it came to
 * it.
 */
public final class Reader {
  private final MapDbOptions options;
  private final Inventory inventory;

  public Reader(MapDbOptions options, Inventory inventory) {
    this.options = options;
    this.inventory = inventory;
  }

  public Cursor<Cell> slice(Table table, Bytes key, Slice slice) {
    return cells(table, key, spansOf(table.comparator(), slice), slice.reversed());
  }

  public Cursor<Row> sliceEach(Table table, List<Bytes> keys, Slice slice) {
    inventory.table(table);
    List<CellSpan> spans = spansOf(table.comparator(), slice);
    Iterator<Bytes> remaining = keys.iterator();
    return new Cursor<>() {
      private @Nullable Row current;

      @Override
      public @Nullable Row next() {
        close();
        if (remaining.hasNext()) {
          Bytes key = remaining.next();
          current = new Row(key, cells(table, key, spans, slice.reversed()));
        }
        return current;
      }

      @Override
      public void close() {
        if (current != null) {
          current.cells().close();
          current = null;
        }
      }
    };
  }

  public Cursor<Row> scan(Table table, RowRange range, Slice slice) {
    return new Scan(
        inventory,
        inventory.table(table),
        RowKeys.span(range),
        spansOf(table.comparator(), slice),
        slice.reversed(),
        options.nowSeconds());
  }

  public boolean hasTombstone(Table table, Bytes key, Slice slice) {
    Bytes rowKey = RowKeys.encode(options.partitioner().tokenOf(key), key);
    long nowSeconds = options.nowSeconds();
    try (Lease lease = inventory.table(table).rows().lease()) {
      return new MergedRow(lease.parts(rowKey), nowSeconds)
          .hasTombstoneSince(
              nowSeconds - table.gcGraceSeconds(), spansOf(table.comparator(), slice));
    }
  }

  /** Until an index is ready, its table is searched for the same answer. */
  public Cursor<IndexHit> lookUp(Table table, Index rule, Bytes term, RowRange range) {
    StoredIndex index = IndexPages.find(inventory, table, rule);
    Bytes termRow = index.termRow(term);
    if (index.ready()) {
      return new IndexPages(
          inventory, table, rule, termRow, StoredIndex.spanOf(range), options.nowSeconds());
    }
    Scan rows =
        new Scan(
            inventory,
            inventory.table(table),
            RowKeys.span(range),
            List.of(index.indexedCells()),
            false,
            options.nowSeconds());
    return new TableSearch(rows, index, termRow);
  }

  private Cursor<Cell> cells(Table table, Bytes key, List<CellSpan> spans, boolean reversed) {
    Bytes rowKey = RowKeys.encode(options.partitioner().tokenOf(key), key);
    while (true) {
      Tree tree = inventory.table(table).rows();
      VisibleEntries entries = tree.read(rowKey, spans, reversed, options.nowSeconds());
      if (!tree.isDropped()) {
        return new CellCursor(entries);
      }
      entries.close();
    }
  }

  /** A slice of a row, for a writer whose lock keeps the tree from being dropped. */
  public static Cursor<Cell> cells(
      Tree tree, Bytes rowKey, DataType comparator, Slice slice, long nowSeconds) {
    return new CellCursor(
        tree.read(rowKey, spansOf(comparator, slice), slice.reversed(), nowSeconds));
  }

  private static List<CellSpan> spansOf(DataType comparator, Slice slice) {
    List<CellSpan> spans = new ArrayList<>(slice.ranges().size());
    for (NameRange range : slice.ranges()) {
      spans.add(CellSpan.of(range, comparator));
    }
    return spans;
  }
}
