package org.thriftstore.protocol.thrift.wire.codec;

/** Bytes that break the binary protocol, or that lack a required field. */
public final class MalformedMessageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedMessageException(String message) {
    super(message, null, true, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
