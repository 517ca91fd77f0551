package org.thriftstore.protocol.thrift.wire.codec;

/**
 * What comes before a call's arguments or a reply's result.
 *
 * @param kind one of the constants of libthrift's {@code TMessageType}
 * @param strict whether it starts with the protocol's version, where the oldest clients start with
 *     the name
 */
public record MessageHeader(String name, byte kind, int sequence, boolean strict) {
  /** Far longer than any call's name. */
  public static final int MAX_NAME_BYTES = 255;

  /** The upper half of a strict header's first four bytes. */
  public static final int VERSION_1 = 0x8001_0000;

  private static final int VERSION_MASK = 0xffff_0000;

  public static boolean startsStrictHeader(int firstWord) {
    return (firstWord & VERSION_MASK) == VERSION_1;
  }

  public static MessageHeader read(WireReader in) {
    int first = in.readInt();
    if (startsStrictHeader(first)) {
      return new MessageHeader(readName(in, in.readInt()), (byte) first, in.readInt(), true);
    }
    return new MessageHeader(readName(in, first), in.readByte(), in.readInt(), false);
  }

  private static String readName(WireReader in, int length) {
    if (length < 0 || length > MAX_NAME_BYTES) {
      throw new MalformedMessageException(
          "The message does not start with a header of Thrift's binary protocol");
    }
    return in.readString(length);
  }

  public void write(WireWriter out) {
    if (strict) {
      out.writeInt(VERSION_1 | kind);
      out.writeString(name);
    } else {
      out.writeString(name);
      out.writeByte(kind);
    }
    out.writeInt(sequence);
  }
}
