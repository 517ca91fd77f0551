package org.thriftstore.store.mapdb.row;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/**
 * Some consecutive entries of one row, packed into one array: the entries, then a two-byte offset
 * for each, then their number. It is never empty.
 */
public final class Leaf {
  /** The furthest that an entry may start from the leaf's start. */
  public static final int MAX_OFFSET = 0xFFFF;

  public static final int OFFSET_BYTES = 2;

  private final byte[] array;
  private final int start;
  private final int offsetsStart;
  private final int count;
  private final @Nullable DetachedValue lastValue;

  /** {@code lastValue} is the last entry's value, if that is detached. */
  public Leaf(Bytes encoded, @Nullable DetachedValue lastValue) {
    this.lastValue = lastValue;
    array = encoded.array();
    start = encoded.offset();
    count = encoded.unsignedShortAt(encoded.length() - OFFSET_BYTES);
    offsetsStart = start + encoded.length() - OFFSET_BYTES * (count + 1);
  }

  /** Packs entries that are in key order. */
  public static Leaf pack(List<Entry> entries) {
    int entryBytes = 0;
    for (Entry entry : entries) {
      entryBytes += entry.size();
    }
    byte[] array = new byte[entryBytes + OFFSET_BYTES * (entries.size() + 1)];
    int position = 0;
    int slot = entryBytes;
    for (Entry entry : entries) {
      entry.copyTo(array, position);
      putOffset(array, slot, position);
      position += entry.size();
      slot += OFFSET_BYTES;
    }
    putOffset(array, slot, entries.size());
    return new Leaf(Bytes.wrap(array), null);
  }

  private static void putOffset(byte[] array, int slot, int offset) {
    if (offset > MAX_OFFSET) {
      throw new IllegalArgumentException("Too many bytes for one leaf: " + offset);
    }
    array[slot] = (byte) (offset >>> 8);
    array[slot + 1] = (byte) offset;
  }

  public Bytes encoded() {
    return Bytes.wrap(array, start, size());
  }

  public int size() {
    return offsetsStart - start + OFFSET_BYTES * (count + 1);
  }

  public int count() {
    return count;
  }

  public Entry entry(int index) {
    boolean last = index + 1 == count;
    return new Entry(
        array, startOf(index), last ? offsetsStart : startOf(index + 1), last ? lastValue : null);
  }

  /** The index of the first entry whose key is not less, or {@link #count} if there is none. */
  public int ceilingIndex(Bytes key) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (entry(middle).compareKeyTo(key) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int startOf(int index) {
    int slot = offsetsStart + OFFSET_BYTES * index;
    return start + ((array[slot] & 0xff) << 8 | (array[slot + 1] & 0xff));
  }
}
