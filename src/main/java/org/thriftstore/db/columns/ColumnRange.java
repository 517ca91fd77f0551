package org.thriftstore.db.columns;

import org.thriftstore.model.Bytes;

/**
 * The first {@code count} columns from {@code start} to {@code finish}, in the order of traversal.
 * Both ends are included, and an empty one is open.
 */
public record ColumnRange(Bytes start, Bytes finish, boolean reversed, int count) {
  public static final ColumnRange ALL =
      new ColumnRange(Bytes.EMPTY, Bytes.EMPTY, false, Integer.MAX_VALUE);

  /** The end that comes first in comparator order. */
  Bytes first() {
    return reversed ? finish : start;
  }

  Bytes last() {
    return reversed ? start : finish;
  }
}
