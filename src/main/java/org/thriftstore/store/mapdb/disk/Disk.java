package org.thriftstore.store.mapdb.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file system. A change to a directory survives a power cut only once it has been synced. */
public interface Disk {
  /** Both are 0 where the system does not say. */
  record Space(long totalBytes, long usableBytes) {
    boolean isKnown() {
      return totalBytes > 0;
    }
  }

  /** Makes an empty file, in place of any that has the name. */
  WritableFile create(Path file) throws IOException;

  /**
   * Takes over an open file for many small writes that are seldom synced, each at the end of the
   * one before. It may get zeros past that end, and must keep its name.
   */
  default WritableFile forAppends(WritableFile file, Path path) {
    return file;
  }

  /** Opens a file that exists. */
  WritableFile open(Path file) throws IOException;

  MappedFile map(Path file) throws IOException;

  byte[] readAll(Path file) throws IOException;

  boolean exists(Path path);

  boolean isDirectory(Path path);

  long size(Path file) throws IOException;

  /** What a directory holds, by name. A missing directory holds nothing. */
  List<Path> list(Path directory) throws IOException;

  /** Makes the directory and its parents, durably. */
  void createDirectories(Path directory) throws IOException;

  void syncDirectory(Path directory) throws IOException;

  /** Renames atomically, in place of any file that has the name. */
  void rename(Path from, Path to) throws IOException;

  /** Gives a file a second name. */
  void link(Path existing, Path link) throws IOException;

  /** Deletes a file or an empty directory, if it exists. */
  void delete(Path path) throws IOException;

  /** The file system that holds a directory. */
  Space space(Path directory);

  /** Takes the lock of this name until the result is closed, or gives null if it is held. */
  @Nullable Closeable tryLock(Path file) throws IOException;
}
