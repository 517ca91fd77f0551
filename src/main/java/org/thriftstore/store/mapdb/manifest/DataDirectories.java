package org.thriftstore.store.mapdb.manifest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;

/** Tells what a data directory holds, without changing it. */
public final class DataDirectories {
  /** Enough to reach data/keyspace/table/file from the directory above. */
  private static final int SEARCH_DEPTH = 4;

  private DataDirectories() {}

  public static boolean holdsStore(Path directory) {
    return new ManifestFile(new LocalDisk(), directory).exists();
  }

  /** The class name of the partitioner that the directory's data is ordered by, if it has any. */
  public static Optional<String> storedPartitioner(Path directory) throws IOException {
    ManifestFile manifest = new ManifestFile(new LocalDisk(), directory);
    return manifest.exists() ? Optional.of(manifest.read().partitioner()) : Optional.empty();
  }

  /**
   * The one of a configuration's directories to use: that with Thriftstore's data, or else the
   * first.
   *
   * @throws OperatorException if two hold such data, or none does and one holds Cassandra's
   */
  public static Path choose(List<Path> directories) throws IOException {
    List<Path> stores =
        directories.stream().distinct().filter(DataDirectories::holdsStore).toList();
    if (stores.size() > 1) {
      throw new OperatorException(
          "Both "
              + stores.get(0)
              + " and "
              + stores.get(1)
              + " hold Thriftstore data. List only the one to serve.");
    }
    if (stores.isEmpty()) {
      for (Path directory : directories) {
        refuseSstables(new LocalDisk(), directory);
      }
    }
    return stores.isEmpty() ? directories.get(0) : stores.get(0);
  }

  public static void refuseSstables(Disk disk, Path directory) throws IOException {
    Path sstable = findSstable(disk, directory, SEARCH_DEPTH);
    if (sstable != null) {
      throw new OperatorException(
          directory
              + " holds Cassandra's SSTables, such as "
              + directory.relativize(sstable)
              + ", which have not been taken over. Run `thriftstore serve` with the node's own --config and no --data-dir, or `thriftstore adopt --from DIR --data-dir NEW-DIR`.");
    }
  }

  private static @Nullable Path findSstable(Disk disk, Path directory, int depth)
      throws IOException {
    if (depth == 0 || !disk.isDirectory(directory) || directory.endsWith("lost+found")) {
      return null;
    }
    for (Path entry : disk.list(directory)) {
      boolean isSstable = entry.getFileName().toString().endsWith("-Data.db");
      Path found = isSstable ? entry : findSstable(disk, entry, depth - 1);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
