package org.thriftstore.store.mapdb.file.block;

import java.util.Arrays;
import org.thriftstore.model.Bytes;

/** Where each row's key and leaf lie in a block's one array. It never changes once it is filled. */
final class Fragments {
  private static final int KEY_START = 0;
  private static final int KEY_LENGTH = 1;
  private static final int LEAF_START = 2;
  private static final int LEAF_LENGTH = 3;
  private static final int HAS_BOUNDARIES = 4;
  private static final int FIELDS = 5;

  private final byte[] array;
  private int[] fields = new int[4 * FIELDS];
  private int count;

  Fragments(byte[] array) {
    this.array = array;
  }

  /** Takes two views of the array. */
  void add(Bytes rowKey, boolean hasBoundaries, Bytes leaf) {
    int at = FIELDS * count++;
    if (at == fields.length) {
      fields = Arrays.copyOf(fields, 2 * at);
    }
    fields[at + KEY_START] = rowKey.offset();
    fields[at + KEY_LENGTH] = rowKey.length();
    fields[at + LEAF_START] = leaf.offset();
    fields[at + LEAF_LENGTH] = leaf.length();
    fields[at + HAS_BOUNDARIES] = hasBoundaries ? 1 : 0;
  }

  int count() {
    return count;
  }

  Bytes rowKey(int index) {
    return Bytes.wrap(array, field(index, KEY_START), field(index, KEY_LENGTH));
  }

  Bytes leaf(int index) {
    return Bytes.wrap(array, field(index, LEAF_START), field(index, LEAF_LENGTH));
  }

  boolean hasBoundaries(int index) {
    return field(index, HAS_BOUNDARIES) != 0;
  }

  int heapBytes() {
    return array.length + Integer.BYTES * fields.length;
  }

  private int field(int index, int field) {
    return fields[FIELDS * index + field];
  }
}
