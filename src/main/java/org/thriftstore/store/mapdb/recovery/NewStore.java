package org.thriftstore.store.mapdb.recovery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.manifest.GenerationMark;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/** What must hold for a directory without a manifest, before a store is made in it. */
public final class NewStore {
  private NewStore() {}

  /**
   * Says that the data files beside it are a bulk load's, which may be deleted if it was cut short.
   */
  public static Path loadMark(MapDbOptions options) {
    return options.dataDirectory().resolve("thriftstore.loading");
  }

  /** Says the same of a restore's files. */
  public static Path restoreMark(MapDbOptions options) {
    return options.dataDirectory().resolve("thriftstore.restoring");
  }

  public static List<Path> dataFilesIn(MapDbOptions options) throws IOException {
    return options.disk().list(options.dataDirectory()).stream()
        .filter(file -> FileLocation.numberOf(file).isPresent())
        .toList();
  }

  public static void checkEmpty(MapDbOptions options) throws IOException {
    Disk disk = options.disk();
    Path directory = options.dataDirectory();
    if (disk.exists(loadMark(options))) {
      throw new OperatorException(
          directory + " holds a load that was cut short. Run that again, or delete the directory.");
    }
    if (disk.exists(restoreMark(options))) {
      throw new OperatorException(
          directory
              + " holds a restore that did not finish. Run that again, or delete the directory.");
    }
    if (!dataFilesIn(options).isEmpty() || new GenerationMark(disk, directory).read() > 0) {
      throw new OperatorException(
          new ManifestFile(disk, directory).path()
              + " is missing, though its directory has other files of a store. Put it back, or restore a snapshot.");
    }
    if (!new LogDirectory(disk, options.logDirectory(), UUID.randomUUID()).numbers().isEmpty()) {
      throw new OperatorException(
          options.logDirectory()
              + " holds a commit log, but its data is not in "
              + directory
              + ". Use the data directory that it belongs to, or delete the log to start empty.");
    }
  }
}
