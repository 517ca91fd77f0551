package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.protocol.thrift.wire.idl.Numbered;

/** How an index expression compares. */
public enum IndexOperator implements Numbered {
  EQ(0),
  GTE(1),
  GT(2),
  LTE(3),
  LT(4);

  private final int number;

  IndexOperator(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
