package org.thriftstore.protocol.thrift.wire.codec;

import org.jspecify.annotations.Nullable;

/** Reads and writes the values of one Thrift type. */
public interface Codec<T> {
  /** One of the constants of libthrift's {@code TType}. */
  byte wireType();

  /** Gives null only for a number that an enum does not have. */
  @Nullable T read(WireReader in);

  void write(WireWriter out, T value);
}
