package org.thriftstore.store.mapdb.file.block;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.DetachedValue;

/**
 * The blocks of format 2, as docs/disk-format.md describes them. An entry is stored as its
 * differences from the one before, and a first byte, of these bits, says which there are.
 */
record Format2() implements BlockFormat {
  static final int MAGIC = 0xC5B10C4C;

  static final int NEW_ROW = 1;
  static final int NEW_FORM = 1 << 1;
  static final int NEW_TIMESTAMP = 1 << 2;
  static final int IN_THOUSANDS = 1 << 3;
  static final int NEW_ATTRIBUTES = 1 << 4;
  static final int NEW_NAME = 1 << 5;
  static final int NEW_VALUE_LENGTH = 1 << 6;

  /** Many clients count milliseconds, and multiply them by this. */
  static final int THOUSAND = 1000;

  @Override
  public Bytes expand(Bytes payload, PayloadUnpacker unpacker, Supplier<Bytes> dictionary) {
    return unpacker.unpack(payload, dictionary);
  }

  @Override
  public Block unpack(int number, Bytes stored, IntFunction<@Nullable DetachedValue> values) {
    return new BlockUnpacker(stored).unpack(number, values);
  }
}
