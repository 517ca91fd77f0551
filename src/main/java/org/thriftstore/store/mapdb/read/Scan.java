package org.thriftstore.store.mapdb.read;

import com.google.common.collect.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.RowWalk;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/**
 * A table's rows in a span. A deleted row is listed for exactly its gc grace, so that the answer
 * does not depend on when compaction ran.
 */
final class Scan implements Cursor<Row> {
  private final Inventory inventory;
  private final StoredTable stored;
  private final List<CellSpan> spans;
  private final boolean reversed;
  private final long nowSeconds;
  private final RowWalk rows;
  private @Nullable VisibleEntries entries;
  private boolean closed;

  Scan(
      Inventory inventory,
      StoredTable stored,
      KeySpan keys,
      List<CellSpan> spans,
      boolean reversed,
      long nowSeconds) {
    this.inventory = inventory;
    this.stored = stored;
    this.spans = spans;
    this.reversed = reversed;
    this.nowSeconds = nowSeconds;
    rows = stored.rows().walk(keys);
  }

  @Override
  public @Nullable Row next() {
    while (!closed) {
      closeEntries();
      MergedRows.KeyedParts row = rows.next();
      if (row == null) {
        close();
        // A truncated table has no more rows, but the scan of a dropped one must not look complete.
        inventory.table(stored.table());
        break;
      }
      VisibleEntries opened = stored.rows().read(row, spans, reversed, nowSeconds);
      entries = opened;
      if (opened.peek() != null || isListed(row.parts())) {
        return new Row(RowKeys.decodeKey(row.rowKey()), new CellCursor(opened));
      }
    }
    return null;
  }

  private boolean isListed(List<RowPart> parts) {
    MergedRow row = new MergedRow(List.copyOf(Lists.transform(parts, RowPart::copy)), nowSeconds);
    return row.hasTraceSince(nowSeconds - stored.table().gcGraceSeconds());
  }

  private void closeEntries() {
    if (entries != null) {
      entries.close();
      entries = null;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      closeEntries();
      rows.close();
    }
  }
}
