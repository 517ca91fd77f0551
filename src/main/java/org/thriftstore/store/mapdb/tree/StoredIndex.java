package org.thriftstore.store.mapdb.tree;

import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Token;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.RowKeys;

/**
 * How an index lies in a tree: a row for each term, with an entry for each cell that has the term.
 * The entry's key is the cell's row key and cell key, and it expires with the cell.
 *
 * @param onlyCellKey the key of the only cell in a row that can be indexed, if there is just one
 * @param ready false while it is being built: writes keep it up, but it does not answer
 */
public record StoredIndex(Index rule, @Nullable Bytes onlyCellKey, Tree tree, boolean ready) {
  private static final int MAX_PLAIN_TERM_BYTES = 128;

  // The first byte of a term's row key.
  private static final int SORT_KEY = 0;
  private static final int NOT_OF_THE_TYPE = 1;
  private static final int DIGEST = 2;
  private static final int NO_TERM = 3;

  /** Has a mark for each row whose deletion was too large to remove its entries at once. */
  public static final Bytes UNSWEPT_ROW =
      RowKeys.encode(Token.MINIMUM, Bytes.wrap(new byte[] {NO_TERM}));

  private static final long CLOCK_LAG_SECONDS = 600;

  /**
   * The time by which an index is kept up and merged. It lags, so that a cell that has expired
   * still has its entry if the clock is set back a little.
   */
  public static long indexSeconds(long nowSeconds) {
    return Math.max(0, nowSeconds - CLOCK_LAG_SECONDS);
  }

  public static StoredIndex of(Table table, Index rule, Tree tree, boolean ready) {
    Bytes name = rule.onlyCellName();
    return new StoredIndex(
        rule, name == null ? null : EntryKeys.ofCell(name, table.comparator()), tree, ready);
  }

  StoredIndex asReady() {
    return new StoredIndex(rule, onlyCellKey, tree, true);
  }

  /** The cells of a row that can be in this index. */
  public CellSpan indexedCells() {
    return onlyCellKey == null ? CellSpan.ALL : CellSpan.of(onlyCellKey);
  }

  /** The row that holds a visible entry of the table, or null if the index leaves it out. */
  public @Nullable Bytes termRowOf(Bytes key, @Nullable Entry entry) {
    if (entry == null || (onlyCellKey != null && entry.compareKeyTo(onlyCellKey) != 0)) {
      return null;
    }
    return termRowOfCell(key, entry.toCell());
  }

  /** The same for a cell among the {@link #indexedCells}. */
  public @Nullable Bytes termRowOfCell(Bytes key, Cell cell) {
    Bytes term = rule.termOf(key, cell.name(), cell.value());
    return term == null ? null : termRow(term);
  }

  public Bytes termRow(Bytes term) {
    BytesBuilder out = new BytesBuilder();
    try {
      rule.termType().validate(term);
      rule.termType().writeSortKey(term, out.addByte(SORT_KEY));
    } catch (RequestException writtenBeforeTheColumnHadItsType) {
      out.addByte(NOT_OF_THE_TYPE).add(term);
    }
    if (out.length() > MAX_PLAIN_TERM_BYTES) {
      byte[] digest = Hashing.sha256().hashBytes(out.array(), 0, out.length()).asBytes();
      out = new BytesBuilder().addByte(DIGEST).add(Bytes.wrap(digest));
    }
    return RowKeys.encode(Token.MINIMUM, out.build());
  }

  public static Entry entryFor(Bytes rowKey, Entry indexed, long sequence) {
    Cell cell = indexed.toCell();
    return Entry.ofCell(
        entryKey(rowKey, indexed.key()),
        new Cell(cell.name(), Bytes.EMPTY, sequence, cell.ttlSeconds(), cell.expiresAtSeconds()));
  }

  public static Bytes entryKey(Bytes rowKey, Bytes cellKey) {
    return EntryKeys.concatenate(atRow(rowKey), cellKey);
  }

  public static IndexHit hitOf(Entry entry) {
    // A copy, so that a page of hits does not keep its blocks in memory.
    Bytes name = Bytes.wrap(entry.toCell().name().toArray());
    return new IndexHit(RowKeys.decodeKey(rowAt(entry.key())), name);
  }

  public static CellSpan spanOf(RowRange range) {
    KeySpan rows = RowKeys.span(range);
    Bytes to = rows.to();
    return new CellSpan(atRow(rows.from()), to == null ? EntryKeys.AFTER_CELLS : atRow(to));
  }

  /** The inverse of {@link #atRow}. */
  public static Bytes rowAt(Bytes key) {
    return key.slice(EntryKeys.BEFORE_CELLS.length(), key.length());
  }

  /** What the keys of a row's entries start with, and the key of its mark. */
  public static Bytes atRow(Bytes rowKey) {
    return EntryKeys.concatenate(EntryKeys.BEFORE_CELLS, rowKey);
  }
}
