package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.protocol.thrift.wire.idl.Numbered;

/** What a CQL result holds. */
public enum CqlResultType implements Numbered {
  ROWS(1),
  VOID(2),
  INT(3);

  private final int number;

  CqlResultType(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
