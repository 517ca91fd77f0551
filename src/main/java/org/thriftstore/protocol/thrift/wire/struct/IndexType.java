package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.protocol.thrift.wire.idl.Numbered;

/** The kinds of secondary index. */
public enum IndexType implements Numbered {
  KEYS(0),
  CUSTOM(1),
  COMPOSITES(2);

  private final int number;

  IndexType(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
