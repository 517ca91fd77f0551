package org.thriftstore.store.mapdb.file.block;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.DetachedValue;

/** How one format stores a block. Each chunk names its own, so a table's files may differ. */
sealed interface BlockFormat permits Format1, Format2 {
  /** The piece of a block, or of a value, that a chunk's payload holds. */
  Bytes expand(Bytes payload, PayloadUnpacker unpacker, Supplier<Bytes> dictionary);

  /**
   * Reads the joined pieces of a block.
   *
   * @param values gives the block's detached value from its length, which is zero if there is none
   */
  Block unpack(int number, Bytes stored, IntFunction<@Nullable DetachedValue> values);
}
