package org.thriftstore.legacy.encoding;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Shards;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.schema.Table;

/**
 * Big-endian numbers and runs of bytes from a file's blocks. A length is checked against what is
 * left before anything is allocated for it, so that a damaged one is an error and nothing more.
 */
public final class BoundedInput {
  /** Cassandra's own limit for a value is 256 MB; ours also leaves room in the heap. */
  private static final long MAX_RUN_BYTES = Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 8);

  /** A file's content, in order. */
  public interface Blocks {
    /** The next block, which need stay valid only until the next call. Null at the end. */
    @Nullable Bytes next();
  }

  private final Path file;
  private final Blocks blocks;
  private byte[] block = new byte[0];
  private int at;
  private int blockEnd;
  private long positionOfZero;
  private long limit;

  /** Reads content that is {@code length} bytes long. */
  public BoundedInput(Path file, Blocks blocks, long length) {
    this.file = file;
    this.blocks = blocks;
    this.limit = length;
  }

  /** Reads a part of a file that is already in memory, and lies at {@code position} in it. */
  public BoundedInput(Path file, Bytes content, long position) {
    this(file, () -> null, position + content.length());
    block = content.array();
    at = content.offset();
    blockEnd = at + content.length();
    positionOfZero = position - at;
  }

  public long position() {
    return positionOfZero + at;
  }

  public long remaining() {
    return limit - position();
  }

  /** Sets the position that no run of bytes may pass. */
  public void limit(long position) {
    limit = position;
  }

  public int readUnsignedByte() {
    if (at == blockEnd) {
      nextBlock();
    }
    return block[at++] & 0xFF;
  }

  public int readUnsignedShort() {
    return readUnsignedByte() << 8 | readUnsignedByte();
  }

  public int readInt() {
    if (blockEnd - at < Integer.BYTES) {
      return readUnsignedShort() << 16 | readUnsignedShort();
    }
    at += Integer.BYTES;
    return (int) BigEndian.INT.get(block, at - Integer.BYTES);
  }

  public long readLong() {
    return (long) readInt() << 32 | Integer.toUnsignedLong(readInt());
  }

  /** 3.x's unsigned number: the first byte's leading ones count the bytes that follow. */
  public long readVarint() {
    int first = readUnsignedByte();
    int more = Integer.numberOfLeadingZeros(~first & 0xFF) - 24;
    long value = first & (0xFF >> more);
    for (int i = 0; i < more; i++) {
      value = value << 8 | readUnsignedByte();
    }
    return value;
  }

  /** Checks a count of things that each take a byte or more. */
  public int count(long count) {
    if (count < 0 || count > remaining() || count > Integer.MAX_VALUE) {
      throw damaged("a count of " + count + " where " + remaining() + " bytes are left");
    }
    return (int) count;
  }

  public Bytes readBytes(long length) {
    requireLeft(length);
    requireAffordable(length);
    if (length == 0) {
      return Bytes.EMPTY;
    }
    byte[] run = new byte[(int) length];
    for (int filled = 0; filled < run.length; ) {
      if (at == blockEnd) {
        nextBlock();
      }
      int step = Math.min(run.length - filled, blockEnd - at);
      System.arraycopy(block, at, run, filled, step);
      at += step;
      filled += step;
    }
    return Bytes.wrap(run);
  }

  /** Refuses a length that the heap could not safely hold. */
  public void requireAffordable(long length) {
    if (length > MAX_RUN_BYTES) {
      throw new UnreadableFileException(
          file,
          "a length of %d at byte %d is damaged, or needs a heap of eight times that (-Xmx)"
              .formatted(length, position()));
    }
  }

  public Bytes readWithShortLength() {
    return readBytes(readUnsignedShort());
  }

  public Bytes readWithIntLength() {
    return readBytes(readInt());
  }

  public Bytes readWithVarintLength() {
    return readBytes(readVarint());
  }

  /** Text as Java's {@code writeUTF} wrote it, which is not quite UTF-8. */
  public String readText() {
    return textOf(readWithShortLength());
  }

  /** Decodes what was just read, as {@link #readText} does. */
  public String textOf(Bytes text) {
    try {
      byte[] framed = new BytesBuilder().addShort(text.length()).add(text).toArray();
      return new DataInputStream(new ByteArrayInputStream(framed)).readUTF();
    } catch (IOException e) {
      throw damaged("malformed text");
    }
  }

  public void skip(long length) {
    requireLeft(length);
    for (long left = length; left > 0; ) {
      if (at == blockEnd) {
        nextBlock();
      }
      int step = (int) Math.min(left, blockEnd - at);
      at += step;
      left -= step;
    }
  }

  /** A counter's shards, which were just read as a value. */
  public Shards shardsOf(Bytes value) {
    try {
      return Shards.parse(value);
    } catch (IllegalArgumentException e) {
      throw damaged("a counter of " + value.length() + " bytes");
    }
  }

  /** Asks for the blocks that are left, so that their source can make its last checks. */
  public void requireEnd() {
    Bytes next = Bytes.EMPTY;
    while (at == blockEnd && next != null && next.isEmpty()) {
      next = blocks.next();
    }
    if (next != null) {
      throw damaged("more than its stated length");
    }
  }

  /** The error for finding this here. */
  public UnreadableFileException damaged(String found) {
    return new UnreadableFileException(file, "it is damaged at byte " + position() + ": " + found);
  }

  /** The error for finding here what the table cannot have. */
  public UnreadableFileException misfit(String found, Table table) {
    return UnreadableFileException.misfit(file, found, table);
  }

  public Path file() {
    return file;
  }

  private void requireLeft(long length) {
    if (length < 0 || length > remaining()) {
      throw damaged("a length of " + length + " where " + remaining() + " bytes are left");
    }
  }

  private void nextBlock() {
    while (at == blockEnd) {
      Bytes next = blocks.next();
      if (next == null) {
        throw damaged("it ends too soon");
      }
      positionOfZero += at - next.offset();
      block = next.array();
      at = next.offset();
      blockEnd = at + next.length();
    }
  }
}
