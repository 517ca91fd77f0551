package org.thriftstore.store.mapdb.row;

import com.google.common.collect.Comparators;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.types.DataType;

/** The cell keys from {@code from} up to, but not including, {@code to}. */
public record CellSpan(Bytes from, Bytes to) {
  public static final CellSpan ALL = new CellSpan(EntryKeys.BEFORE_CELLS, EntryKeys.AFTER_CELLS);

  public static CellSpan of(Bytes cellKey) {
    return new CellSpan(cellKey, EntryKeys.successor(cellKey));
  }

  public static CellSpan of(NameRange range, DataType comparator) {
    if (range.isSingleName()) {
      return of(EntryKeys.ofCell(range.start(), comparator));
    }
    return new CellSpan(
        range.start().isEmpty()
            ? ALL.from
            : edge(range.start(), comparator, !range.startInclusive()),
        range.end().isEmpty() ? ALL.to : edge(range.end(), comparator, range.endInclusive()));
  }

  private static Bytes edge(Bytes name, DataType comparator, boolean after) {
    Bytes key = EntryKeys.ofCell(name, comparator);
    return after ? EntryKeys.successor(key) : key;
  }

  public boolean isEmpty() {
    return from.compareTo(to) >= 0;
  }

  /** Whether it holds one key, and no other. */
  public boolean isSingleKey() {
    return to.length() == from.length() + 1 && to.byteAt(from.length()) == 0 && to.startsWith(from);
  }

  /** The part that lies before a key. */
  public CellSpan before(Bytes key) {
    return new CellSpan(from, Comparators.min(to, key));
  }

  /** The part that lies at or after a key. */
  public CellSpan startingAt(Bytes key) {
    return new CellSpan(Comparators.max(from, key), to);
  }

  /** The least span that holds both. */
  public CellSpan hull(CellSpan other) {
    return new CellSpan(Comparators.min(from, other.from), Comparators.max(to, other.to));
  }

  public boolean contains(Bytes cellKey) {
    return from.compareTo(cellKey) <= 0 && cellKey.compareTo(to) < 0;
  }
}
