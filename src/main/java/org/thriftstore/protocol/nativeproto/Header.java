package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import java.nio.ByteBuffer;

/** The first bytes of a frame. Before version 3 its stream id takes one byte, and later two. */
record Header(int version, int flags, int stream, int opcode, long bodyBytes) {
  static final int LOWEST_VERSION = 1;
  static final int GREATEST_VERSION = 4;

  private static final int SHORT_BYTES = 8;
  private static final int RESPONSE_BIT = 0x80;

  /** Whether it is one of the two versions that the codec of today's drivers lacks. */
  static boolean isEarly(int version) {
    return version == 1 || version == 2;
  }

  static int bytesIn(int version) {
    return isEarly(version) ? SHORT_BYTES : SHORT_BYTES + 1;
  }

  static Header read(byte[] array, int offset) {
    ByteBuffer bytes = ByteBuffer.wrap(array, offset, array.length - offset);
    int version = bytes.get();
    return new Header(
        version,
        bytes.get(),
        isEarly(version) ? bytes.get() : bytes.getShort(),
        bytes.get(),
        Integer.toUnsignedLong(bytes.getInt()));
  }

  /** Writes this as the header of a response. */
  void write(ByteBuffer out) {
    out.put((byte) (RESPONSE_BIT | version)).put((byte) flags);
    if (isEarly(version)) {
      out.put((byte) stream);
    } else {
      out.putShort((short) stream);
    }
    out.put((byte) opcode).putInt((int) bodyBytes);
  }

  Header withVersion(int other) {
    return new Header(other, flags, stream, opcode, bodyBytes);
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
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
      case EarlyMessages.CREDENTIALS_OPCODE -> "CREDENTIALS";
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
