package org.thriftstore.store.mapdb.disk;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * A file's bytes, outside the heap and readable from any thread.
 *
 * @param regions the file in order; each but the last has 2^{@link #REGION_SHIFT} bytes
 */
public record MappedFile(List<ByteBuffer> regions, long size, Runnable unmap)
    implements AutoCloseable {
  public static final int REGION_SHIFT = 30;
  public static final int REGION_BYTES = 1 << REGION_SHIFT;

  /** Bytes that need no unmapping. */
  public MappedFile(List<ByteBuffer> regions, long size) {
    this(regions, size, () -> {});
  }

  /** Unmaps the file, once. A read that comes later, or is still under way, may crash the JVM. */
  @Override
  public void close() {
    unmap.run();
  }

  public byte byteAt(long position) {
    return region(position).get(within(position));
  }

  /** The position must be a multiple of eight, so that the number lies in one region. */
  public long alignedLongAt(long position) {
    return region(position).getLong(within(position));
  }

  public byte[] read(long position, int length) {
    Objects.checkFromIndexSize(position, length, size);
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      int start = within(position + done);
      int count = Math.min(length - done, REGION_BYTES - start);
      region(position + done).get(start, bytes, done, count);
      done += count;
    }
    return bytes;
  }

  private ByteBuffer region(long position) {
    return regions.get((int) (position >>> REGION_SHIFT));
  }

  private static int within(long position) {
    return (int) (position & (REGION_BYTES - 1));
  }
}
