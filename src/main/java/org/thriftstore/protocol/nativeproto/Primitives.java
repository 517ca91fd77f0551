package org.thriftstore.protocol.nativeproto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.protocol.internal.PrimitiveCodec;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.google.common.base.Utf8;
import java.net.InetAddress;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;

/** The protocol's notations, over heap buffers. A length is checked before it is believed. */
final class Primitives implements PrimitiveCodec<FrameBuffer> {
  private static final int NULL_LENGTH = -1;
  private static final int UNSET_LENGTH = -2;
  private static final int MAX_SHORT_LENGTH = 0xFFFF;

  @Override
  public FrameBuffer allocate(int size) {
    return new FrameBuffer(ByteBuffer.allocate(size));
  }

  @Override
  public void release(FrameBuffer buffer) {}

  @Override
  public int sizeOf(FrameBuffer buffer) {
    return buffer.bytes().remaining();
  }

  @Override
  public byte readByte(FrameBuffer source) {
    return source.bytes().get();
  }

  @Override
  public int readUnsignedShort(FrameBuffer source) {
    return source.bytes().getChar();
  }

  @Override
  public int readInt(FrameBuffer source) {
    return source.bytes().getInt();
  }

  @Override
  public int readInt(FrameBuffer source, int offset) {
    return source.bytes().getInt(source.bytes().position() + offset);
  }

  @Override
  public long readLong(FrameBuffer source) {
    return source.bytes().getLong();
  }

  @Override
  public @Nullable ByteBuffer readBytes(FrameBuffer source) {
    int length = readInt(source);
    if (length < 0) {
      source.chargeItem(0);
      return length == UNSET_LENGTH && source.hasUnsetValues()
          ? ProtocolConstants.UNSET_VALUE
          : null;
    }
    int start = skip(source, length);
    source.chargeItem(length);
    return ByteBuffer.wrap(source.bytes().array(), start, length);
  }

  @Override
  public byte[] readShortBytes(FrameBuffer source) {
    int length = readUnsignedShort(source);
    int start = skip(source, length);
    source.chargeItem(length);
    return Arrays.copyOfRange(source.bytes().array(), start, start + length);
  }

  @Override
  public String readString(FrameBuffer source) {
    source.countName();
    return readText(source, readUnsignedShort(source));
  }

  @Override
  public String readLongString(FrameBuffer source) {
    return readText(source, readInt(source));
  }

  private static String readText(FrameBuffer source, int length) {
    int start = skip(source, length);
    byte[] array = source.bytes().array();
    if (!Utf8.isWellFormed(array, start, length)) {
      throw new ProtocolViolation("A string of the message is not valid UTF-8");
    }
    source.chargeItem(length);
    return new String(array, start, length, UTF_8);
  }

  /** Returns where the skipped bytes start. */
  private static int skip(FrameBuffer source, int length) {
    ByteBuffer bytes = source.bytes();
    if (length < 0 || length > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    int start = bytes.position();
    bytes.position(start + length);
    return start;
  }

  @Override
  public void writeByte(byte value, FrameBuffer target) {
    target.bytes().put(value);
  }

  @Override
  public void writeUnsignedShort(int value, FrameBuffer target) {
    target.bytes().putShort((short) value);
  }

  @Override
  public void writeInt(int value, FrameBuffer target) {
    target.bytes().putInt(value);
  }

  @Override
  public void writeLong(long value, FrameBuffer target) {
    target.bytes().putLong(value);
  }

  @Override
  public void writeString(String text, FrameBuffer target) {
    writeShortBytes(text.getBytes(UTF_8), target);
  }

  @Override
  public void writeLongString(String text, FrameBuffer target) {
    writeBytes(text.getBytes(UTF_8), target);
  }

  @Override
  public void writeShortBytes(byte[] value, FrameBuffer target) {
    if (value.length > MAX_SHORT_LENGTH) {
      throw RequestException.invalid(
          "A name of "
              + value.length
              + " bytes is over the protocol's limit of "
              + MAX_SHORT_LENGTH);
    }
    target.bytes().putShort((short) value.length).put(value);
  }

  @Override
  public void writeBytes(byte @Nullable [] value, FrameBuffer target) {
    writeBytes(value == null ? null : ByteBuffer.wrap(value), target);
  }

  @Override
  public void writeBytes(@Nullable ByteBuffer value, FrameBuffer target) {
    if (value == null) {
      writeInt(NULL_LENGTH, target);
    } else {
      target
          .bytes()
          .putInt(value.remaining())
          .put(value.array(), value.arrayOffset() + value.position(), value.remaining());
    }
  }

  @Override
  public InetAddress readInetAddr(FrameBuffer source) {
    throw onlyFor("topology events");
  }

  @Override
  public void writeInetAddr(InetAddress address, FrameBuffer target) {
    throw onlyFor("topology events");
  }

  @Override
  public FrameBuffer concat(FrameBuffer left, FrameBuffer right) {
    throw onlyFor("its own framing");
  }

  @Override
  public void markReaderIndex(FrameBuffer source) {
    throw onlyFor("version 5");
  }

  @Override
  public void resetReaderIndex(FrameBuffer source) {
    throw onlyFor("version 5");
  }

  @Override
  public FrameBuffer readRetainedSlice(FrameBuffer source, int length) {
    throw onlyFor("version 5");
  }

  @Override
  public void updateCrc(FrameBuffer source, CRC32 crc) {
    throw onlyFor("version 5");
  }

  private static UnsupportedOperationException onlyFor(String feature) {
    return new UnsupportedOperationException("The codec needs this only for " + feature);
  }
}
