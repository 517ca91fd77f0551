package org.thriftstore.store.mapdb.tree;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;
import org.thriftstore.store.mapdb.file.DataFile;

/** An open data file, and the number of {@link FileSet}s that hold it. */
final class SharedFile {
  private final DataFile file;
  private final AtomicInteger holders = new AtomicInteger();
  private volatile boolean obsolete;

  SharedFile(DataFile file) {
    this.file = file;
  }

  DataFile file() {
    return file;
  }

  /** The manifest on the disk no longer names it, so it is deleted when it is closed. */
  void markObsolete() {
    obsolete = true;
  }

  void retain() {
    holders.incrementAndGet();
  }

  void release() {
    int left = holders.decrementAndGet();
    checkState(left >= 0, "%s was released too often", file.location());
    if (left == 0 && obsolete) {
      discard(file);
    } else if (left == 0) {
      file.close();
    }
  }

  static void discard(DataFile file) {
    file.close();
    try {
      file.location().delete();
    } catch (IOException e) {
      LoggerFactory.getLogger(SharedFile.class)
          .warn(
              "{} is left for the next start to delete: {}", file.location().data(), e.toString());
    }
  }
}
