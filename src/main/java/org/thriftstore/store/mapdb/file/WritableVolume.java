package org.thriftstore.store.mapdb.file;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.mapdb.DataInput2;
import org.mapdb.volume.Volume;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.WritableFile;

/** Lets MapDB write through the engine's file system. The file's owner syncs and closes it. */
final class WritableVolume extends Volume {
  /** One huge sync at the end would hold up the commit log's syncs behind it. */
  private static final long SYNC_INTERVAL_BYTES = 8L << 20;

  /** What MapDB keeps for itself at the start of the first page. */
  private static final int HEADER_BYTES = 64;

  private final WritableFile file;
  private long size;
  private long syncedSize;

  WritableVolume(WritableFile file) {
    this.file = file;
  }

  /** MapDB calls this with whole pages. Their padding is left out, or each file would end in it. */
  @Override
  public void putData(long offset, byte[] page, int pageOffset, int length) {
    // A page starts with its number of nodes, and with where each key and value starts and ends.
    Bytes header =
        Bytes.wrap(page, pageOffset, length).slice(offset == 0 ? HEADER_BYTES : 0, length);
    int usedBytes = header.intAt(Integer.BYTES * (1 + 2 * header.intAt(0)));
    write(offset, page, pageOffset, usedBytes);
  }

  private void write(long offset, byte[] source, int sourceOffset, int length) {
    try {
      file.write(offset, source, sourceOffset, length);
      size = Math.max(size, offset + length);
      if (size - syncedSize >= SYNC_INTERVAL_BYTES) {
        file.sync();
        syncedSize = size;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void putData(long offset, ByteBuffer source) {
    put(offset, Bytes.copyOf(source).array());
  }

  @Override
  public void putLong(long offset, long value) {
    put(offset, Longs.toByteArray(value));
  }

  @Override
  public void putInt(long offset, int value) {
    put(offset, Ints.toByteArray(value));
  }

  @Override
  public void putByte(long offset, byte value) {
    put(offset, new byte[] {value});
  }

  @Override
  public void clear(long startOffset, long endOffset) {
    put(startOffset, new byte[Math.toIntExact(endOffset - startOffset)]);
  }

  private void put(long offset, byte[] bytes) {
    write(offset, bytes, 0, bytes.length);
  }

  @Override
  public long getLong(long offset) {
    return Longs.fromByteArray(read(offset, Long.BYTES));
  }

  @Override
  public int getInt(long offset) {
    return Ints.fromByteArray(read(offset, Integer.BYTES));
  }

  @Override
  public byte getByte(long offset) {
    return read(offset, 1)[0];
  }

  @Override
  public DataInput2 getDataInput(long offset, int length) {
    return new DataInput2.ByteBuffer(ByteBuffer.wrap(read(offset, length)), 0);
  }

  @Override
  public void getData(long offset, byte[] target, int targetOffset, int length) {
    System.arraycopy(read(offset, length), 0, target, targetOffset, length);
  }

  private byte[] read(long offset, int length) {
    try {
      return file.read(offset, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long length() {
    return size;
  }

  @Override
  public int sliceSize() {
    return -1;
  }

  @Override
  public boolean isSliced() {
    return false;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public @Nullable File getFile() {
    return null;
  }

  @Override
  public boolean getFileLocked() {
    return false;
  }

  @Override
  public void truncate(long newSize) {
    throw new UnsupportedOperationException("Data files only grow");
  }

  @Override
  public void ensureAvailable(long offset) {}

  @Override
  public void sync() {}

  @Override
  public void close() {}
}
