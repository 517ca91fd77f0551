package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.protocol.thrift.wire.idl.Numbered;

/** How a CQL statement's text is packed. */
public enum Compression implements Numbered {
  GZIP(1),
  NONE(2);

  private final int number;

  Compression(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
