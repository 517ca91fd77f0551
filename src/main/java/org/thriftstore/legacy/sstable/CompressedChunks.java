package org.thriftstore.legacy.sstable;

import java.util.function.LongConsumer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.ChunkCodec;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/**
 * A compressed Data.db, from 1.0 on: chunks, each followed by an int checksum.
 *
 * <pre>
 * CompressionInfo.db  compressor; int count, option names and values; int bytes in a chunk;
 *                     long unpacked length; int count, the long offset of each chunk
 * checksum            to ja, CRC-32 of the unpacked bytes; jb to lb, Adler-32 of the packed ones;
 *                     from ma, CRC-32 of the packed ones
 * </pre>
 */
final class CompressedChunks implements BoundedInput.Blocks {
  /** All of CompressionInfo.db but the offsets. */
  record Head(ChunkCodec compression, int chunkBytes, long length, int count) {
    static Head of(SstableName name) {
      try (SstableFiles files = new SstableFiles(name)) {
        return read(files.component(SstableName.COMPRESSION));
      }
    }

    private static Head read(BoundedInput in) {
      ChunkCodec compression = ChunkCodec.named(in.readText(), in.file());
      for (int left = in.count(in.readInt()); left > 0; left--) {
        in.readText();
        in.readText();
      }
      int chunkBytes = in.readInt();
      long length = in.readLong();
      int count = in.count(in.readInt());
      if (Integer.bitCount(chunkBytes) != 1
          || chunkBytes < 0
          || length < 0
          || length > (long) count * chunkBytes) {
        throw in.damaged(count + " chunks of " + chunkBytes + " bytes for a length of " + length);
      }
      if (in.remaining() < (long) count * Long.BYTES) {
        throw in.damaged("it ends too soon");
      }
      int needed = (int) Math.min(chunkBytes, length);
      in.requireAffordable(needed);
      return new Head(compression, needed, length, count);
    }
  }

  private final OpenFile data;
  private final BoundedInput offsets;
  private final LongConsumer bytesRead;
  private final Head head;
  private final boolean checksPacked;
  private final Checksum checksum;
  private final byte[] unpacked;
  private byte[] packed = new byte[0];
  private int chunksRead;
  private long position;
  private long lengthRead;

  CompressedChunks(
      SstableVersion version, OpenFile data, BoundedInput info, LongConsumer bytesRead) {
    this.data = data;
    this.offsets = info;
    this.bytesRead = bytesRead;
    head = Head.read(info);
    checksPacked = version.isAtLeast("jb");
    checksum = checksPacked && !version.isAtLeast("ma") ? new Adler32() : new CRC32();
    unpacked = new byte[head.chunkBytes];
    if (head.count > 0 && offsets.readLong() != 0) {
      throw info.damaged("the first chunk is not at the start");
    }
  }

  long length() {
    return head.length;
  }

  @Override
  public @Nullable Bytes next() {
    if (chunksRead == head.count) {
      if (lengthRead != head.length || position != data.size()) {
        throw mismatch("its length is not the stated one");
      }
      return null;
    }
    long end = ++chunksRead == head.count ? data.size() : offsets.readLong();
    long size = end - position;
    if (end > data.size()) {
      throw mismatch("it is cut short");
    }
    // No compressor adds as much as a quarter.
    if (size < Integer.BYTES || size > head.chunkBytes * 5L / 4 + 1024) {
      throw mismatch("the chunk at byte " + position + " has a size of " + size);
    }
    if (packed.length < size) {
      packed = new byte[(int) size];
    }
    Bytes chunk = unpack(data.read(position, packed, (int) size));
    bytesRead.accept(size);
    position = end;
    lengthRead += chunk.length();
    return chunk;
  }

  private Bytes unpack(Bytes stored) {
    Bytes block = stored.slice(0, stored.length() - Integer.BYTES);
    int expected = stored.intAt(block.length());
    Bytes chunk =
        !checksPacked || sum(block) == expected ? head.compression.unpack(block, unpacked) : null;
    if (chunk == null || (!checksPacked && sum(chunk) != expected)) {
      throw mismatch("the chunk at byte " + position + " fails its checksum");
    }
    return chunk;
  }

  private int sum(Bytes bytes) {
    checksum.reset();
    checksum.update(bytes.array(), bytes.offset(), bytes.length());
    return (int) checksum.getValue();
  }

  private UnreadableFileException mismatch(String what) {
    return new UnreadableFileException(
        data.path(), what + "; it or " + offsets.file().getFileName() + " is damaged");
  }
}
