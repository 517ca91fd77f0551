package org.thriftstore.protocol.thrift.wire.call;

/** The result of a call that returns nothing. */
public enum None {
  NONE
}
