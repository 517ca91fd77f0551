package org.thriftstore.store.mapdb.disk;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.model.OperatorException;

/** Keeps a second server out of a store's directories. */
public final class DirectoryLock {
  /** The two may be one directory, so each role has its own lock. */
  private static final List<String> NAMES = List.of("thriftstore.lock", "thriftstore-log.lock");

  private DirectoryLock() {}

  public static boolean isLockFile(Path file) {
    return NAMES.contains(file.getFileName().toString());
  }

  /** Makes and locks a data directory and, if a second is given, a log directory. */
  public static Closeable take(Disk disk, List<Path> directories) throws IOException {
    Closer locks = Closer.create();
    try {
      for (int i = 0; i < directories.size(); i++) {
        Path directory = directories.get(i);
        disk.createDirectories(directory);
        Closeable lock = disk.tryLock(directory.resolve(NAMES.get(i)));
        if (lock == null) {
          throw new OperatorException(
              directory
                  + " is in use by another Thriftstore process. Stop that one, or use another directory.");
        }
        locks.register(lock);
      }
      return locks;
    } catch (IOException | RuntimeException e) {
      locks.close();
      throw e;
    }
  }
}
