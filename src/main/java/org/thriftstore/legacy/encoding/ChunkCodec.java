package org.thriftstore.legacy.encoding;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.nio.file.Path;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/** Cassandra's compressors. Each packs a block by itself. */
public enum ChunkCodec {
  /** Raw Snappy. */
  SNAPPY,
  /** The unpacked length as a little-endian int, then an LZ4 block. */
  LZ4,
  /** A zlib stream. */
  DEFLATE;

  /** The compressor whose class {@code file} names. */
  public static ChunkCodec named(String className, Path file) {
    return switch (className.replace("org.apache.cassandra.io.compress.", "")) {
      case "SnappyCompressor" -> SNAPPY;
      case "LZ4Compressor" -> LZ4;
      case "DeflateCompressor" -> DEFLATE;
      default ->
          throw new UnreadableFileException(
              file,
              "its compressor is "
                  + className
                  + ", and only Snappy, LZ4 and Deflate are read; have Cassandra rewrite it with one"
                  + " of those");
    };
  }

  /** Unpacks into the start of {@code target}. Null if the block is malformed or does not fit. */
  public @Nullable Bytes unpack(Bytes block, byte[] target) {
    try {
      int length =
          switch (this) {
            case SNAPPY ->
                new SnappyDecompressor()
                    .decompress(
                        block.array(), block.offset(), block.length(), target, 0, target.length);
            case LZ4 -> unpackLz4(block, target);
            case DEFLATE -> inflate(block, target);
          };
      return length < 0 ? null : Bytes.wrap(target, 0, length);
    } catch (MalformedInputException | IllegalArgumentException | DataFormatException e) {
      return null;
    }
  }

  private static int unpackLz4(Bytes block, byte[] target) {
    if (block.length() <= Integer.BYTES) {
      return -1;
    }
    Bytes packed = block.slice(Integer.BYTES, block.length());
    int length =
        new Lz4Decompressor()
            .decompress(packed.array(), packed.offset(), packed.length(), target, 0, target.length);
    return length == Integer.reverseBytes(block.intAt(0)) ? length : -1;
  }

  private static int inflate(Bytes block, byte[] target) throws DataFormatException {
    if (block.isEmpty()) {
      return 0;
    }
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(block.array(), block.offset(), block.length());
      int length = inflater.inflate(target);
      // A block that fills the target may still have its trailer to come.
      return inflater.inflate(new byte[1]) == 0 && inflater.finished() ? length : -1;
    } finally {
      inflater.end();
    }
  }
}
