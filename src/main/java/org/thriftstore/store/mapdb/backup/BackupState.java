package org.thriftstore.store.mapdb.backup;

import java.util.List;
import java.util.UUID;

/**
 * The files of a store at one moment.
 *
 * @param name the time at which it was taken, so that names sort by age
 * @param source the data directory that it came from
 * @param stores the ids of the store that it came from, and of the one that restoring it gives
 */
public record BackupState(String name, String source, List<UUID> stores, List<KeptFile> files) {
  /**
   * One file.
   *
   * @param modified with the name and the size, it tells a data file that was copied before
   * @param sha256 of its content, under which it is kept
   */
  public record KeptFile(String name, boolean isLog, long bytes, String modified, String sha256) {}

  public boolean hasFile(String fileName) {
    return files.stream().anyMatch(file -> file.name().equals(fileName));
  }

  public long bytes() {
    return files.stream().mapToLong(KeptFile::bytes).sum();
  }
}
