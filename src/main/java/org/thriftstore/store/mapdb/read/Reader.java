package org.thriftstore.store.mapdb.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.Tree;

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
    return cells(inventory.table(table).rows(), key, spansOf(table, slice), slice.reversed());
  }

  public Cursor<Row> sliceEach(Table table, List<Bytes> keys, Slice slice) {
    Tree tree = inventory.table(table).rows();
    List<CellSpan> spans = spansOf(table, slice);
    Iterator<Bytes> remaining = keys.iterator();
    return new Cursor<>() {
      private @Nullable Row current;

      @Override
      public @Nullable Row next() {
        close();
        if (remaining.hasNext()) {
          Bytes key = remaining.next();
          current = new Row(key, cells(tree, key, spans, slice.reversed()));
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
        inventory.table(table),
        RowKeys.span(range),
        spansOf(table, slice),
        slice.reversed(),
        options.nowSeconds());
  }

  public Cursor<IndexHit> lookUp(Table table, Index rule, Bytes term, RowRange range) {
    StoredIndex index = inventory.table(table).index(rule.identity());
    if (index == null) {
      throw RequestException.invalid("The index on " + table.qualifiedName() + " has been dropped");
    }
    List<CellSpan> span = List.of(StoredIndex.spanOf(range));
    return index
        .tree()
        .read(index.termRow(term), span, false, options.nowSeconds())
        .map(StoredIndex::hitOf);
  }

  private Cursor<Cell> cells(Tree tree, Bytes key, List<CellSpan> spans, boolean reversed) {
    Bytes rowKey = RowKeys.encode(options.partitioner().tokenOf(key), key);
    return new CellCursor(tree.read(rowKey, spans, reversed, options.nowSeconds()));
  }

  private static List<CellSpan> spansOf(Table table, Slice slice) {
    List<CellSpan> spans = new ArrayList<>(slice.ranges().size());
    for (NameRange range : slice.ranges()) {
      spans.add(CellSpan.of(range, table.comparator()));
    }
    return spans;
  }
}
