package org.thriftstore.store.mapdb.read;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/**
 * The entries of a ready index under one term. It reads a page at a time, and holds no lease
 * between.
 */
final class IndexPages implements Cursor<IndexHit> {
  private static final int FIRST_PAGE_HITS = 16;
  private static final int MAX_PAGE_HITS = 256;

  private final Inventory inventory;
  private final Table table;
  private final Index rule;
  private final Bytes termRow;
  private final long nowSeconds;
  private final Queue<IndexHit> page = new ArrayDeque<>();
  private int pageHits = FIRST_PAGE_HITS;
  private @Nullable CellSpan unread;

  IndexPages(
      Inventory inventory, Table table, Index rule, Bytes termRow, CellSpan span, long nowSeconds) {
    this.inventory = inventory;
    this.table = table;
    this.rule = rule;
    this.termRow = termRow;
    this.nowSeconds = nowSeconds;
    unread = span;
  }

  static StoredIndex find(Inventory inventory, Table table, Index rule) {
    StoredIndex index = inventory.table(table).index(rule.identity());
    if (index == null) {
      throw dropped(table);
    }
    return index;
  }

  private static RequestException dropped(Table table) {
    return RequestException.invalid("The index on " + table.qualifiedName() + " has been dropped");
  }

  @Override
  public @Nullable IndexHit next() {
    while (page.isEmpty() && unread != null) {
      readPage(unread);
    }
    return page.poll();
  }

  private void readPage(CellSpan span) {
    StoredIndex index = find(inventory, table, rule);
    if (!index.ready()) {
      throw dropped(table);
    }
    try (VisibleEntries entries = index.tree().read(termRow, List.of(span), false, nowSeconds)) {
      // A dropped tree reads as empty, which must not pass for the end of the hits.
      if (index.tree().isDropped()) {
        return;
      }
      Entry entry = entries.next();
      for (; entry != null && page.size() < pageHits; entry = entries.next()) {
        page.add(StoredIndex.hitOf(entry));
      }
      unread = entry == null ? null : span.startingAt(entry.key());
      pageHits = Math.min(MAX_PAGE_HITS, 2 * pageHits);
    }
  }

  @Override
  public void close() {
    page.clear();
    unread = null;
  }
}
