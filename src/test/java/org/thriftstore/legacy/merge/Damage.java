package org.thriftstore.legacy.merge;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/** A seeded change to a file, which lasts until it is closed. */
public record Damage(Path file, long length, int offset, Bytes original, boolean cut)
    implements AutoCloseable {
  private static final long MAX_ALLOCATED_BYTES = 24 << 20;

  /** Changes one of the first {@code usedBytes} bytes or, one time in four, cuts the file there. */
  public static Damage to(Path file, int usedBytes, Random random) throws IOException {
    int offset = random.nextInt(usedBytes);
    boolean cut = random.nextInt(4) == 0;
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      Damage damage =
          new Damage(
              file, open.length(), offset, Bytes.wrap(new byte[cut ? usedBytes - offset : 1]), cut);
      open.seek(offset);
      open.readFully(damage.original.array());
      if (cut) {
        open.setLength(offset);
      } else {
        open.seek(offset);
        open.write(
            damage.original.byteAt(0)
                ^ (random.nextBoolean() ? 1 << random.nextInt(8) : 1 + random.nextInt(255)));
      }
      return damage;
    }
  }

  /** What is read, or nothing if that is refused by an error that names a file of this stem. */
  public <T> Optional<T> read(String stem, Supplier<T> reading) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    try {
      return Optional.of(reading.get());
    } catch (UnreadableFileException e) {
      assertTrue(
          e.file().getFileName().toString().startsWith(stem) && e.getMessage().contains(stem),
          this + ": " + e);
      return Optional.empty();
    } catch (RuntimeException e) {
      throw new AssertionError(this.toString(), e);
    } finally {
      assertTrue(
          threads.getCurrentThreadAllocatedBytes() - before < MAX_ALLOCATED_BYTES, toString());
    }
  }

  @Override
  public void close() throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(length);
      open.seek(offset);
      open.write(original.array());
    }
  }

  @Override
  public String toString() {
    return file.getFileName() + (cut ? " cut at " : " changed at ") + offset;
  }
}
