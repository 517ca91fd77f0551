package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import java.nio.ByteBuffer;

/** The first bytes of a frame. */
record Header(int version, int flags, int stream, int opcode, long bodyBytes) {
  static final int BYTES = 9;
  static final int LOWEST_VERSION = 3;
  static final int GREATEST_VERSION = 4;

  static Header read(byte[] array, int offset) {
    ByteBuffer bytes = ByteBuffer.wrap(array, offset, BYTES);
    return new Header(
        bytes.get(),
        bytes.get(),
        bytes.getShort(),
        bytes.get(),
        Integer.toUnsignedLong(bytes.getInt()));
  }

  Header withVersion(int other) {
    return new Header(other, flags, stream, opcode, bodyBytes);
  }

  boolean isStatement() {
    return opcode == Opcode.QUERY
        || opcode == Opcode.PREPARE
        || opcode == Opcode.EXECUTE
        || opcode == Opcode.BATCH;
  }

  String opcodeName() {
    return switch (opcode) {
      case Opcode.OPTIONS -> "OPTIONS";
      case Opcode.STARTUP -> "STARTUP";
      case Opcode.AUTH_RESPONSE -> "AUTH_RESPONSE";
      case Opcode.REGISTER -> "REGISTER";
      case Opcode.QUERY -> "QUERY";
      case Opcode.PREPARE -> "PREPARE";
      case Opcode.EXECUTE -> "EXECUTE";
      case Opcode.BATCH -> "BATCH";
      default -> "UNKNOWN";
    };
  }
}
