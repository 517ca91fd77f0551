package org.thriftstore.store.mapdb.file.block;

import java.util.Arrays;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.FieldReader;
import org.thriftstore.store.mapdb.row.Varints;

/**
 * A field of bytes that is stored as its difference from its last value: the lengths of the prefix
 * and the suffix that the two share, and what lies between them.
 */
final class DeltaField {
  /** A shorter match is mostly chance, and would only make the lengths vary. */
  private static final int MIN_SHARED_BYTES = 2;

  private byte[] array = new byte[32];
  private int length;
  private Bytes view = Bytes.EMPTY;

  /** A view, which the next change overwrites. */
  Bytes value() {
    return view;
  }

  void write(Bytes next, BytesBuilder lengths, BytesBuilder middles) {
    byte[] source = next.array();
    int start = next.offset();
    int end = start + next.length();
    int shorter = Math.min(length, next.length());
    int mismatch = Arrays.mismatch(array, 0, shorter, source, start, start + shorter);
    int prefix = worthSharing(mismatch < 0 ? shorter : mismatch);
    int suffix = 0;
    while (suffix < shorter - prefix && array[length - 1 - suffix] == source[end - 1 - suffix]) {
      suffix++;
    }
    suffix = worthSharing(suffix);
    Bytes middle = next.slice(prefix, next.length() - suffix);
    Varints.add(lengths, prefix);
    Varints.add(lengths, suffix);
    Varints.add(lengths, middle.length());
    middles.add(middle);
    replace(prefix, suffix, middle);
  }

  void read(FieldReader lengths, FieldReader middles) {
    replace((int) lengths.varint(), (int) lengths.varint(), middles.bytes((int) lengths.varint()));
  }

  void clear() {
    length = 0;
    view = Bytes.EMPTY;
  }

  private static int worthSharing(int bytes) {
    return bytes < MIN_SHARED_BYTES ? 0 : bytes;
  }

  private void replace(int prefix, int suffix, Bytes middle) {
    int newLength = prefix + middle.length() + suffix;
    if (newLength > array.length) {
      array = Arrays.copyOf(array, Math.max(newLength, 2 * array.length));
    }
    if (newLength != length) {
      System.arraycopy(array, length - suffix, array, newLength - suffix, suffix);
      view = Bytes.wrap(array, 0, newLength);
    }
    middle.copyTo(array, prefix);
    length = newLength;
  }
}
