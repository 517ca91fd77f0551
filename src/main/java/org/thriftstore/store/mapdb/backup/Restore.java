package org.thriftstore.store.mapdb.backup;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.backup.BackupState.KeptFile;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.NewStore;

/** Brings a backup's state back into empty directories. */
public final class Restore {
  private static final String DRAFT = "thriftstore.restoring-file";

  private final Disk disk = new LocalDisk();
  private final BackupDirectory backups;
  private final Path dataDirectory;
  private final Path logDirectory;
  private final Path mark;

  public Restore(BackupDirectory backups, MapDbOptions target) {
    this.backups = backups;
    dataDirectory = target.dataDirectory();
    logDirectory = target.logDirectory();
    mark = NewStore.restoreMark(target);
  }

  /** The manifest comes last, so a server refuses the directory until every file is there. */
  public void bringBack(BackupState state) throws IOException {
    requireNoData(state);
    try (Closeable unused = DirectoryLock.take(disk, List.of(dataDirectory, logDirectory))) {
      requireNoData(state);
      Files.write(mark, new byte[0]);
      disk.syncDirectory(dataDirectory);
      for (Path leftover : contents()) {
        Files.delete(leftover);
      }
      Path draft = dataDirectory.resolve(DRAFT);
      ManifestFile manifest = new ManifestFile(disk, dataDirectory);
      for (KeptFile file : state.files()) {
        Path target =
            (file.isLog() ? logDirectory : dataDirectory)
                .resolve(Path.of(file.name()).getFileName());
        if (!Files.exists(backups.pathOf(file))
            || !CheckedCopy.copy(backups.pathOf(file), draft).equals(file.sha256())) {
          throw new OperatorException(
              backups.damageTo(file, state.name())
                  + " The restore is unfinished; name another state.");
        }
        // So that the next backup knows the file.
        Files.setLastModifiedTime(draft, FileTime.from(Instant.parse(file.modified())));
        if (target.equals(manifest.path())) {
          disk.syncDirectory(logDirectory);
          disk.syncDirectory(dataDirectory);
        }
        if (file.isLog()) {
          CheckedCopy.copy(draft, target);
          Files.delete(draft);
        } else {
          disk.rename(draft, target);
        }
      }
      Files.delete(mark);
      disk.syncDirectory(dataDirectory);
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot restore into %s (%s). Correct that, and run the restore again."
              .formatted(dataDirectory, e),
          e);
    }
  }

  private void requireNoData(BackupState state) throws IOException {
    boolean isUnfinished = Files.exists(mark) && !DataDirectories.holdsStore(dataDirectory);
    for (Path entry : contents()) {
      String name = entry.getFileName().toString();
      boolean isOurs =
          state.hasFile(name)
              || name.matches("\\d+\\.(data|summary)|thriftstore-\\d+\\.log|" + DRAFT);
      if (!isUnfinished || !isOurs) {
        throw new OperatorException(
            "%s is not empty: it holds %s. A restore overwrites nothing, so give a new directory."
                .formatted(entry.getParent(), entry.getFileName()));
      }
    }
  }

  private Set<Path> contents() throws IOException {
    Set<Path> entries = new TreeSet<>(disk.list(dataDirectory));
    entries.addAll(disk.list(logDirectory));
    entries.remove(logDirectory);
    entries.removeIf(
        entry ->
            entry.equals(mark) || entry.endsWith("lost+found") || DirectoryLock.isLockFile(entry));
    return entries;
  }
}
