package org.thriftstore.store.mapdb.file.block;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.DetachedValue;
import org.thriftstore.store.mapdb.row.FieldReader;

/**
 * Reads the blocks of format 1, which nothing writes any more. A chunk's payload is its piece as it
 * is, and a block is:
 *
 * <pre>
 * block    = sized low, sized high, varint length of a detached value, fragment...
 * fragment = sized row key, varint (1 if the row has boundaries in this file), sized leaf
 * leaf     = entry..., a two-byte offset for each entry, two bytes for their number
 * </pre>
 */
record Format1() implements BlockFormat {
  static final int MAGIC = 0xC5B10C4B;

  @Override
  public Bytes expand(Bytes payload, PayloadUnpacker unpacker, Supplier<Bytes> dictionary) {
    return payload;
  }

  @Override
  public Block unpack(int number, Bytes stored, IntFunction<@Nullable DetachedValue> values) {
    FieldReader in = new FieldReader(stored);
    Bytes low = in.sized();
    Bytes high = in.sized();
    DetachedValue lastValue = values.apply((int) in.varint());
    Fragments fragments = new Fragments(stored.array());
    while (in.hasMore()) {
      fragments.add(in.sized(), in.varint() != 0, in.sized());
    }
    return new Block(number, low, high, fragments, lastValue);
  }
}
