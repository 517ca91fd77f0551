package org.thriftstore.tool.transfer.rows;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;

/** A table's rows in a store of this process. */
public record StoreRows(Store store, Table table, Consistency consistency) implements TableRows {
  private static final int PAGE_ROWS = 256;

  @Override
  public List<Bytes> keysAfter(Bytes key) {
    RowRange range =
        key.isEmpty()
            ? RowRange.ALL
            : new RowRange(RowRange.Bound.atKey(store.partitioner(), key, false), null);
    return store
        .scan(table, range, Slice.of(NameRange.ALL, false, 1), PAGE_ROWS, consistency)
        .map(Row::key)
        .take(PAGE_ROWS);
  }

  @Override
  public Cursor<Row> read(List<Bytes> keys) {
    return store
        .sliceEach(table, keys, Slice.ALL, consistency)
        .map(row -> new Row(row.key(), VisibleCells.of(table, row.cells(), () -> {})));
  }

  @Override
  public Cursor<Cell> read(Bytes key, Bytes afterName) {
    NameRange rest = new NameRange(afterName, afterName.isEmpty(), Bytes.EMPTY, true);
    return VisibleCells.of(
        table,
        store.slice(table, key, Slice.of(rest, false, Integer.MAX_VALUE), consistency),
        () -> {});
  }

  @Override
  public void write(List<RowMutation> mutations) {
    store.write(mutations, false, consistency);
  }
}
