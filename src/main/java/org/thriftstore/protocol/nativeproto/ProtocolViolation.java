package org.thriftstore.protocol.nativeproto;

/** A client broke the protocol's rules, or asked for a part of it that is not served. */
final class ProtocolViolation extends RuntimeException {
  private static final long serialVersionUID = 1;

  ProtocolViolation(String message) {
    super(message, null, true, false);
  }
}
