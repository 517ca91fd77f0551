package org.thriftstore.protocol.nativeproto;

import static org.thriftstore.model.RequestException.overLimit;

import com.google.common.base.Ascii;
import io.airlift.compress.Compressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.nio.ByteBuffer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestMemory;

/** The ways in which the body of a frame may be compressed. */
enum BodyCompression {
  /** A block, after its plain length in four bytes. */
  LZ4(Integer.BYTES),
  /** A block, which holds its plain length itself. */
  SNAPPY(0);

  /** Neither format can pack more than this into a byte. */
  private static final int MAX_RATIO = 255;

  private final int prefixBytes;

  BodyCompression(int prefixBytes) {
    this.prefixBytes = prefixBytes;
  }

  static BodyCompression named(String name) {
    for (BodyCompression candidate : values()) {
      if (Ascii.equalsIgnoreCase(candidate.name(), name)) {
        return candidate;
      }
    }
    throw new ProtocolViolation("Unknown compression algorithm: " + name);
  }

  String optionName() {
    return Ascii.toLowerCase(name());
  }

  Bytes pack(Bytes plain, RequestMemory memory) {
    Compressor compressor = this == LZ4 ? new Lz4Compressor() : new SnappyCompressor();
    int room = compressor.maxCompressedLength(plain.length());
    memory.take(room);
    byte[] packed = new byte[prefixBytes + room];
    if (this == LZ4) {
      ByteBuffer.wrap(packed).putInt(plain.length());
    }
    int length =
        compressor.compress(
            plain.array(), plain.offset(), plain.length(), packed, prefixBytes, room);
    return Bytes.wrap(packed, 0, prefixBytes + length);
  }

  /** The length that the body claims is checked before any memory is taken for it. */
  Bytes unpack(Bytes packed, int maxBytes, RequestMemory memory) {
    try {
      long length = plainLength(packed);
      if (length > maxBytes) {
        throw overLimit(
            "The request unpacks to %d bytes, over the limit of %d bytes"
                .formatted(length, maxBytes));
      }
      if (length > (long) MAX_RATIO * packed.length()) {
        throw malformed();
      }
      memory.take(length);
      byte[] plain = new byte[(int) length];
      int unpacked =
          (this == LZ4 ? new Lz4Decompressor() : new SnappyDecompressor())
              .decompress(
                  packed.array(),
                  packed.offset() + prefixBytes,
                  packed.length() - prefixBytes,
                  plain,
                  0,
                  plain.length);
      if (unpacked != length) {
        throw malformed();
      }
      return Bytes.wrap(plain);
    } catch (MalformedInputException | IllegalArgumentException e) {
      throw malformed();
    }
  }

  private long plainLength(Bytes packed) {
    if (packed.length() <= prefixBytes) {
      throw malformed();
    }
    return Integer.toUnsignedLong(
        this == LZ4
            ? packed.intAt(0)
            : SnappyDecompressor.getUncompressedLength(packed.array(), packed.offset()));
  }

  private ProtocolViolation malformed() {
    return new ProtocolViolation("The frame's body is not valid " + optionName());
  }
}
