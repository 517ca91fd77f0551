package org.thriftstore.store.mapdb.read;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.mapdb.tree.StoredIndex;

/** What an index will hold under a term once it is built, from a scan of its table. */
final class TableSearch implements Cursor<IndexHit> {
  private final Scan rows;
  private final StoredIndex index;
  private final Bytes termRow;
  private @Nullable Row row;

  TableSearch(Scan rows, StoredIndex index, Bytes termRow) {
    this.rows = rows;
    this.index = index;
    this.termRow = termRow;
  }

  @Override
  public @Nullable IndexHit next() {
    while (true) {
      Cell cell = row == null ? null : row.cells().next();
      if (row == null || cell == null) {
        row = rows.next();
        if (row == null) {
          return null;
        }
      } else if (termRow.equals(index.termRowOfCell(row.key(), cell))) {
        return new IndexHit(row.key(), cell.name());
      }
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
