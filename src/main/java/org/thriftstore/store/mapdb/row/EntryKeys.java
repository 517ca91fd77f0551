package org.thriftstore.store.mapdb.row;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;

/**
 * The keys within a row. The first byte puts the boundaries of range deletions before the cells,
 * and the rest is a name's sort key.
 */
public final class EntryKeys {
  static final byte BOUNDARY = 0;
  static final byte CELL = 1;

  public static final Bytes BEFORE_BOUNDARIES = Bytes.wrap(new byte[] {BOUNDARY});
  public static final Bytes BEFORE_CELLS = Bytes.wrap(new byte[] {CELL});
  public static final Bytes AFTER_CELLS = Bytes.wrap(new byte[] {CELL + 1});

  private EntryKeys() {}

  public static Bytes ofCell(Bytes name, DataType comparator) {
    BytesBuilder out = new BytesBuilder(name.length() + 8);
    comparator.writeSortKey(name, out.addByte(CELL));
    return Bytes.wrap(out.array(), 0, out.length());
  }

  /** The least key that is greater. */
  public static Bytes successor(Bytes key) {
    byte[] longer = new byte[key.length() + 1];
    key.copyTo(longer, 0);
    return Bytes.wrap(longer);
  }

  /** The boundary key at the same place as a cell key. The end of the cells maps to their start. */
  public static Bytes boundaryAt(Bytes cellKey) {
    return shift(cellKey, BOUNDARY - CELL);
  }

  /** The inverse of {@link #boundaryAt}. */
  static Bytes cellAt(Bytes boundaryKey) {
    return shift(boundaryKey, CELL - BOUNDARY);
  }

  public static Bytes concatenate(Bytes first, Bytes second) {
    byte[] both = new byte[first.length() + second.length()];
    first.copyTo(both, 0);
    second.copyTo(both, first.length());
    return Bytes.wrap(both);
  }

  private static Bytes shift(Bytes key, int sections) {
    byte[] shifted = key.toArray();
    shifted[0] = (byte) (shifted[0] + sections);
    return Bytes.wrap(shifted);
  }
}
