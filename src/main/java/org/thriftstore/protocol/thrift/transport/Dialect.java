package org.thriftstore.protocol.thrift.transport;

import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;

/** What a connection speaks, as its first eight bytes show. */
enum Dialect {
  FRAMED("framed Thrift"),
  UNFRAMED("unframed Thrift"),
  CQL("the CQL native protocol; a CQL driver needs the native port"),
  HTTP("HTTP; a browser needs the HTTP port"),
  TLS("TLS, which is not turned on for this port"),
  COMPACT("Thrift's compact protocol; Cassandra clients use the binary one"),
  UNKNOWN("something other than Thrift's binary protocol");

  private static final Pattern HTTP_METHOD =
      Pattern.compile(
          "(GET|PUT|PRI|POST|HEAD|PATCH|TRACE|DELETE|OPTIONS|CONNECT) .*", Pattern.DOTALL);
  private static final int CQL_STARTUP = 1;
  private static final int CQL_OPTIONS = 5;
  private static final int COMPACT_PROTOCOL_ID = 0x82;
  private static final int TLS_HANDSHAKE_AND_MAJOR_VERSION = 0x1603;

  private final String description;

  Dialect(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  static Dialect of(Bytes opening) {
    int first = opening.intAt(0);
    int second = opening.intAt(Integer.BYTES);
    if (MessageHeader.startsStrictHeader(first)) {
      return UNFRAMED;
    }
    if (first > 0 && MessageHeader.startsStrictHeader(second)) {
      return FRAMED;
    }
    if (isCql(opening)) {
      return CQL;
    }
    // A non-strict header starts with the name's length, and letters never look like a length.
    if (first > 0 && isNameLength(second)) {
      return FRAMED;
    }
    if (isNameLength(first)) {
      return UNFRAMED;
    }
    if (HTTP_METHOD.matcher(opening.toUtf8()).matches()) {
      return HTTP;
    }
    if (opening.unsignedShortAt(0) == TLS_HANDSHAKE_AND_MAJOR_VERSION) {
      return TLS;
    }
    return first >>> 24 == COMPACT_PROTOCOL_ID || second >>> 24 == COMPACT_PROTOCOL_ID
        ? COMPACT
        : UNKNOWN;
  }

  private static boolean isNameLength(int word) {
    return word > 0 && word <= MessageHeader.MAX_NAME_BYTES;
  }

  private static boolean isCql(Bytes opening) {
    int version = opening.byteAt(0);
    // Drivers try the commercial editions' 0x41 and 0x42 first. The stream id widened in version 3.
    boolean known = (version >= 1 && version <= 6) || version == 0x41 || version == 0x42;
    int opcode = opening.byteAt(version <= 2 ? 3 : 4);
    return known && (opcode == CQL_STARTUP || opcode == CQL_OPTIONS);
  }
}
