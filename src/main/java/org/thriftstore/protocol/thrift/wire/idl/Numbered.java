package org.thriftstore.protocol.thrift.wire.idl;

import org.thriftstore.protocol.thrift.wire.Generation;

/** An enum that travels as a number. */
public interface Numbered {
  int number();

  default boolean existsIn(Generation generation) {
    return true;
  }
}
