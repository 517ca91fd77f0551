package org.thriftstore.legacy.encoding;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/** A file that is only read. Each failure names it. */
public final class OpenFile implements AutoCloseable {
  private final Path path;
  private final RandomAccessFile file;
  private final long size;

  public OpenFile(Path path) {
    this.path = path;
    try {
      size = Files.size(path);
      file = new RandomAccessFile(path.toFile(), "r");
    } catch (IOException e) {
      throw new UnreadableFileException(path, e);
    }
  }

  /** All of a small file. */
  public static Bytes readAll(Path path) {
    try (OpenFile file = new OpenFile(path)) {
      return file.input(0, 1 << 13).readBytes(file.size);
    }
  }

  public static long sizeOf(Path path) {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw new UnreadableFileException(path, e);
    }
  }

  /** What a folder holds, by name. */
  public static List<Path> list(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new UnreadableFileException(directory, e);
    }
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** Fills the start of {@code target}, and gives a view of that. */
  public Bytes read(long position, byte[] target, int length) {
    if (position < 0 || length > size - position) {
      throw new UnreadableFileException(
          path,
          "it is cut short: it has " + size + " bytes of " + (position + length) + " or more");
    }
    try {
      file.seek(position);
      file.readFully(target, 0, length);
      return Bytes.wrap(target, 0, length);
    } catch (IOException e) {
      throw new UnreadableFileException(path, e);
    }
  }

  /** The content from a position on. Every block but the last has the given size. */
  public BoundedInput.Blocks blocks(long from, int blockBytes) {
    byte[] buffer = new byte[(int) Math.max(0, Math.min(blockBytes, size - from))];
    return new BoundedInput.Blocks() {
      private long position = from;

      @Override
      public @Nullable Bytes next() {
        int length = (int) Math.min(buffer.length, size - position);
        if (length <= 0) {
          return null;
        }
        position += length;
        return read(position - length, buffer, length);
      }
    };
  }

  /** The content from a position on, whose own positions count from there. */
  public BoundedInput input(long from, int blockBytes) {
    return new BoundedInput(path, blocks(from, blockBytes), size - from);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UnreadableFileException(path, e);
    }
  }
}
