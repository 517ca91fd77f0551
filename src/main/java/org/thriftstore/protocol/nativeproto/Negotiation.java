package org.thriftstore.protocol.nativeproto;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.protocol.net.Connection;

/** Turns away a connection that opens with a version that is not served, or another protocol. */
final class Negotiation {
  private static final Logger LOG = LoggerFactory.getLogger(Negotiation.class);

  private static final int LAST_PLAUSIBLE_VERSION = 0x0f;
  private static final int DSE_VERSION_1 = 0x41;
  private static final int DSE_VERSION_2 = 0x42;

  private static final int FRAMED_THRIFT = 0x00;
  private static final int UNFRAMED_THRIFT = 0x80;
  private static final int TLS_HANDSHAKE = 0x16;

  private Negotiation() {}

  static void refuse(Connection connection, FrameReader in, Responder responder)
      throws IOException {
    int version = in.peek(0);
    boolean isDriver =
        (version > 0 && version <= LAST_PLAUSIBLE_VERSION)
            || version == DSE_VERSION_1
            || version == DSE_VERSION_2;
    if (!isDriver) {
      LOG.warn(
          "Closed the connection from {} to the native port: it speaks {}",
          connection.peer(),
          otherProtocol(version));
      return;
    }
    // Drivers look for these words, and then try a lower version.
    String cause =
        "Invalid or unsupported protocol version (%d); the lowest supported version is %d and the greatest is %d"
            .formatted(version, Header.LOWEST_VERSION, Header.GREATEST_VERSION);
    responder.refuseQuietly(
        in.peekHeader().withVersion(Header.GREATEST_VERSION), new ProtocolViolation(cause));
    connection.linger();
  }

  private static String otherProtocol(int firstByte) {
    return switch (firstByte) {
      case FRAMED_THRIFT, UNFRAMED_THRIFT -> "Thrift, which has a port of its own";
      case TLS_HANDSHAKE -> "TLS, which is not turned on";
      default -> "HTTP or some other protocol";
    };
  }
}
