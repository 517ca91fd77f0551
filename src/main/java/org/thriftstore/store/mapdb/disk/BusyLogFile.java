package org.thriftstore.store.mapdb.disk;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Ticker;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file that is only appended to, and that takes a rush of small writes through a mapping, which
 * saves each a system call.
 *
 * <p>The JVM may not survive a store into a page that the file system cannot provide. So system
 * calls, which fail cleanly, first fill a window with zeros and make its pages writable. It is used
 * for a moment only, and never during a sync, which would protect those pages again.
 */
final class BusyLogFile implements WritableFile {
  private static final int MIN_WINDOW_BYTES = 64 << 10;
  private static final int MAX_WINDOW_BYTES = 1 << 20;
  private static final int MAX_MAPPED_WRITE_BYTES = 16 << 10;

  /** No window is used for longer. */
  static final Duration MOMENT = Duration.ofMillis(100);

  /** A file is busy if it has had some writes that were, on average, no further apart than this. */
  static final Duration BUSY_INTERVAL = Duration.ofNanos(200_000);

  private static final int LEAST_WRITES = 8;

  /** These overwrite in place, so that a page which has been written needs no more room. */
  static final Set<String> SUITABLE_FILE_SYSTEMS = Set.of("ext4", "xfs", "tmpfs");

  private static final Path ZEROS = Path.of("/dev/zero");

  private final Path path;
  private final WritableFile file;
  private final Ticker ticker;
  private @Nullable Boolean isSuitable;
  private byte[] zeros = {};
  private final byte[] readBack = new byte[MAX_MAPPED_WRITE_BYTES];
  private int syncsUnderWay;
  private @Nullable MappedFile window;

  // Of the part of the file that is being filled just now, whether or not that is mapped.
  private long start;
  private long end;
  private long startNanos;
  private int writes;

  BusyLogFile(Path path, WritableFile file, Ticker ticker) {
    this.path = path;
    this.file = file;
    this.ticker = ticker;
    startNanos = ticker.read();
  }

  @Override
  public synchronized void write(long position, byte[] source, int offset, int length)
      throws IOException {
    long nowNanos = ticker.read();
    boolean isSmall = length > 0 && length <= MAX_MAPPED_WRITE_BYTES;
    if (nowNanos - startNanos >= MOMENT.toNanos() || position + length > end) {
      boolean isBusy =
          writes >= LEAST_WRITES && nowNanos - startNanos <= writes * BUSY_INTERVAL.toNanos();
      unmap();
      // The kernel has least to do for a power of two that is aligned.
      long size =
          Longs.constrainToRange(
              4 * Long.highestOneBit(position - start), MIN_WINDOW_BYTES, MAX_WINDOW_BYTES);
      start = position;
      end = ((position + length + MIN_WINDOW_BYTES) / size + 1) * size;
      startNanos = nowNanos;
      writes = 0;
      if (isBusy && isSmall && syncsUnderWay == 0) {
        map();
      }
    }
    writes++;
    if (isSmall && window != null) {
      store(window.regions().get(0), (int) (position - start), source, offset, length);
    } else {
      file.write(position, source, offset, length);
    }
  }

  /**
   * If it fails, as on a disk too full for the zeros, a plain write may work or will say why not.
   */
  private void map() throws IOException {
    try {
      if (isSuitable == null) {
        isSuitable = false;
        isSuitable = SUITABLE_FILE_SYSTEMS.contains(Files.getFileStore(path).type());
      }
      if (isSuitable) {
        mapZeros((int) (end - start));
      }
    } catch (IOException e) {
      truncate(start);
    }
  }

  private void mapZeros(int length) throws IOException {
    if (zeros.length < length) {
      zeros = new byte[length];
    }
    file.write(start, zeros, 0, length);
    try (FileChannel channel = FileChannel.open(path, READ, WRITE);
        FileChannel source = FileChannel.open(ZEROS, READ)) {
      window = Mappings.map(channel, MapMode.READ_WRITE, start, length);
      if (source.read(window.regions().get(0)) < length) {
        throw new IOException("a page cannot be made writable");
      }
    }
  }

  private void store(ByteBuffer pages, int at, byte[] source, int offset, int length)
      throws IOException {
    // A kill must not leave the last byte without all others, or a torn record would look damaged.
    int last = length - 1;
    pages.put(at, source, offset, last);
    VarHandle.storeStoreFence();
    pages.put(at + last, source[offset + last]);
    // The JVM skips a store that faults, and may throw its error only after the client's reply.
    VarHandle.fullFence();
    pages.get(at, readBack, 0, length);
    if (!Arrays.equals(readBack, 0, length, source, offset, offset + length)) {
      throw new IOException("the file system did not take a write");
    }
  }

  private void unmap() {
    if (window != null) {
      window.close();
      window = null;
    }
  }

  @Override
  public synchronized byte[] read(long position, int length) throws IOException {
    return file.read(position, length);
  }

  @Override
  public synchronized void truncate(long size) throws IOException {
    unmap();
    file.truncate(size);
  }

  @Override
  public void sync() throws IOException {
    synchronized (this) {
      unmap();
      syncsUnderWay++;
    }
    try {
      file.sync();
    } finally {
      synchronized (this) {
        syncsUnderWay--;
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    unmap();
    file.close();
  }
}
