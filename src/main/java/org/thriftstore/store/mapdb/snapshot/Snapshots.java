package org.thriftstore.store.mapdb.snapshot;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/**
 * The snapshots in a data directory. They can be listed and cleared whether or not it is in use.
 */
public final class Snapshots {
  /** How a time is written in a name. */
  public static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,199}");

  private final Disk disk;
  private final Path root;

  public Snapshots(Path dataDirectory) {
    this(new LocalDisk(), dataDirectory);
  }

  public Snapshots(Disk disk, Path dataDirectory) {
    this.disk = disk;
    root = dataDirectory.resolve("snapshots");
  }

  /** By name. */
  public List<Snapshot> list() throws IOException {
    List<Snapshot> snapshots = new ArrayList<>();
    for (String name : names()) {
      snapshots.add(describe(name));
    }
    return snapshots;
  }

  List<String> names() throws IOException {
    return directories().stream()
        .filter(directory -> new ManifestFile(disk, directory).exists())
        .map(directory -> directory.getFileName().toString())
        .filter(name -> NAME.matcher(name).matches())
        .toList();
  }

  /** If so, it may hold writes that are nowhere else. */
  boolean hasBeenServed(String name) throws IOException {
    return disk.list(directory(name)).stream().anyMatch(DirectoryLock::isLockFile);
  }

  /** Deletes a snapshot, unless a server has it open. */
  public void clear(String name) throws IOException {
    Path directory = directory(name);
    if (!new ManifestFile(disk, directory).exists()) {
      throw new OperatorException("There is no snapshot " + name + " in " + root);
    }
    // Renamed first, so that half a snapshot is never taken for a whole one.
    Path doomed = root.resolve(".clearing-" + name);
    deleteTree(doomed);
    DirectoryLock.take(disk, List.of(directory)).close();
    disk.rename(directory, doomed);
    deleteTree(doomed);
  }

  /** The entries of their directory, which change whenever one is made or cleared. */
  List<Path> directories() throws IOException {
    return disk.list(root);
  }

  /**
   * What clearing them all would free. A data file's name says which others it shares its bytes
   * with.
   */
  long ownBytes(Set<Long> liveFiles) throws IOException {
    Set<Path> counted = new HashSet<>();
    long bytes = 0;
    for (Path directory : directories()) {
      for (Path file : disk.isDirectory(directory) ? disk.list(directory) : List.<Path>of()) {
        OptionalLong number = FileLocation.numberOf(file);
        boolean isShared =
            number.isPresent()
                && (liveFiles.contains(number.getAsLong()) || !counted.add(file.getFileName()));
        bytes += isShared || disk.isDirectory(file) ? 0 : disk.size(file);
      }
    }
    return bytes;
  }

  /** Deletes the snapshot that a crash left half made. No server may be running. */
  public void deleteDraft() throws IOException {
    deleteTree(draft());
  }

  Snapshot describe(String name) throws IOException {
    long bytes = 0;
    for (Path file : disk.list(directory(name))) {
      bytes += disk.isDirectory(file) ? 0 : disk.size(file);
    }
    return new Snapshot(name, directory(name), bytes);
  }

  /** Where the snapshot of this name is or would be. It refuses a name that is not allowed. */
  public Path directory(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new OperatorException(
          "A snapshot's name is up to 200 letters, digits, dots, dashes and underscores, and starts with neither a dot nor a dash");
    }
    return root.resolve(name);
  }

  /** Where a snapshot is put together. Only one is made at a time. */
  Path draft() {
    return root.resolve(".draft");
  }

  void deleteTree(Path path) throws IOException {
    if (disk.isDirectory(path)) {
      for (Path entry : disk.list(path)) {
        deleteTree(entry);
      }
    }
    disk.delete(path);
  }
}
