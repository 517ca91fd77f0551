package org.thriftstore.store.mapdb.backup;

import com.google.common.collect.Comparators;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.backup.BackupState.KeptFile;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.file.BlockCache;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.StoreFileList;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

/** Adds one state to a directory of backups. Until its last step, no other state sees a change. */
public final class Backup {
  /**
   * What a backup did.
   *
   * @param mended what was wrong with earlier copies, which have been made again
   */
  public record Outcome(
      BackupState state, int copiedFiles, long copiedBytes, List<String> mended) {}

  private record Identity(String name, long bytes, String modified) {}

  private final BackupDirectory backups;
  private final Map<Identity, KeptFile> copiedBefore = new HashMap<>();
  private final List<KeptFile> files = new ArrayList<>();
  private final List<String> mended = new ArrayList<>();
  private int copiedFiles;
  private long copiedBytes;

  private Backup(BackupDirectory backups) {
    this.backups = backups;
  }

  /**
   * Copies a store that nothing changes meanwhile: a snapshot, or a stopped one that is locked.
   *
   * @param source the data directory, as the list of backups will show it
   * @param others files of that directory that are not the store's, but belong with it
   */
  public static Outcome take(
      MapDbOptions store, Path source, List<Path> others, BackupDirectory backups)
      throws IOException {
    try (Closeable unused = backups.lock()) {
      return new Backup(backups).copy(store, source, others);
    }
  }

  private Outcome copy(MapDbOptions store, Path source, List<Path> others) throws IOException {
    StoreFileList list = StoreFileList.of(store);
    List<UUID> stores = List.of(idOf(source), idOf(store.dataDirectory()));
    backups.requireOnlyFor(stores.get(0));
    List<String> earlier = backups.names();
    if (!earlier.isEmpty()) {
      learnFrom(earlier.get(earlier.size() - 1));
    }
    for (FileLocation location : list.dataFiles()) {
      addDataFile(location, earlier.isEmpty() ? "" : earlier.get(earlier.size() - 1));
    }
    for (Path segment : list.logSegments()) {
      add(segment, true);
    }
    for (Path other : others) {
      add(other, false);
    }
    add(list.manifest(), false);
    BackupState state =
        new BackupState(nameAfter(earlier, store.clock()), source.toString(), stores, files);
    backups.commit(state);
    return new Outcome(state, copiedFiles, copiedBytes, mended);
  }

  private static UUID idOf(Path dataDirectory) throws IOException {
    return new ManifestFile(new LocalDisk(), dataDirectory).read().storeId();
  }

  private void learnFrom(String name) throws IOException {
    try {
      backups
          .read(name)
          .files()
          .forEach(it -> copiedBefore.put(new Identity(it.name(), it.bytes(), it.modified()), it));
    } catch (OperatorException e) {
      mended.add(e.getMessage());
    }
  }

  /** Damage that was copied unnoticed would in time push the last good copy out. */
  private void addDataFile(FileLocation location, String lastState) throws IOException {
    boolean isChecked = false;
    for (Path path : location.paths()) {
      KeptFile known = copiedBefore.get(identityOf(path));
      if (known != null && backups.holds(known)) {
        files.add(known);
        continue;
      }
      if (known != null) {
        mended.add(backups.damageTo(known, lastState));
      }
      if (!isChecked) {
        verify(location);
        isChecked = true;
      }
      add(path, false);
    }
  }

  private static void verify(FileLocation location) throws IOException {
    try (DataFile file = DataFile.open(location, new BlockCache(0))) {
      file.verify();
    } catch (DamagedFileException e) {
      throw new OperatorException(
          "No backup was made, and the earlier ones are as they were. " + e.getMessage(), e);
    }
  }

  private void add(Path path, boolean isLog) throws IOException {
    Identity identity = identityOf(path);
    files.add(
        new KeptFile(
            identity.name(), isLog, identity.bytes(), identity.modified(), backups.add(path)));
    copiedFiles++;
    copiedBytes += identity.bytes();
  }

  private static Identity identityOf(Path file) throws IOException {
    return new Identity(
        file.getFileName().toString(),
        Files.size(file),
        Files.getLastModifiedTime(file).toString());
  }

  /** The newest state must sort last, also after the clock has been put back. */
  private static String nameAfter(List<String> earlier, Clock clock) {
    Instant now = clock.instant();
    Instant last =
        earlier.isEmpty()
            ? Instant.EPOCH
            : Instant.from(Snapshots.TIME.parse(earlier.get(earlier.size() - 1)));
    return Snapshots.TIME.format(Comparators.max(now, last.plusMillis(1)));
  }
}
