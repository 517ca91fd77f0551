package org.thriftstore.model.types;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** The steps that several types' sort keys share. */
public final class SortKeys {
  private SortKeys() {}

  /** Appends the bytes with each {@code 00} as {@code 00 FF}, and then {@code 00 00}. */
  static void writeEscaped(Bytes value, BytesBuilder out) {
    byte[] array = value.array();
    int start = value.offset();
    int end = start + value.length();
    for (int i = start; i < end; i++) {
      if (array[i] == 0) {
        out.add(array, start, i + 1 - start).addByte(0xFF);
        start = i + 1;
      }
    }
    out.add(array, start, end - start).addShort(0);
  }

  /** Reverses the order of the key written since {@code start}, as no key is another's prefix. */
  public static void invertFrom(int start, BytesBuilder out) {
    byte[] array = out.array();
    for (int i = start; i < out.length(); i++) {
      array[i] = (byte) ~array[i];
    }
  }
}
