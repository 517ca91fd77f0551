package org.thriftstore.store.mapdb.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.backup.BackupState.KeptFile;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;

/**
 * A directory of backups. {@code files} holds each file once, named by its digest. {@code states}
 * holds a list of files for each state, which is written last and starts with its own digest.
 */
public final class BackupDirectory {
  private static final String MARK = "thriftstore-backups";
  private static final String FORMAT = "Thriftstore backup format 1 ";
  private static final String PARTIAL = ".partial";

  private final Disk disk = new LocalDisk();
  private final Gson gson = new GsonBuilder().setPrettyPrinting().create();
  private final Path root;

  private BackupDirectory(Path root) {
    this.root = root;
  }

  public static BackupDirectory existing(Path root) {
    if (!Files.exists(root.resolve(MARK))) {
      throw new OperatorException(root + " holds no backups that this user can read.");
    }
    return new BackupDirectory(root);
  }

  /** A new one is open to its owner alone, as it holds all of the data. */
  public static BackupDirectory createIfAbsent(Path root) throws IOException {
    BackupDirectory backups = new BackupDirectory(root);
    if (!Files.exists(root.resolve(MARK))) {
      if (!isEmpty(root)) {
        throw new OperatorException(root + " holds other files. Give a new or empty directory.");
      }
      backups.disk.createDirectories(root);
      Files.createFile(root.resolve(MARK));
    }
    for (Path folder : List.of(backups.files(), backups.states())) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    backups.disk.syncDirectory(root);
    return backups;
  }

  static boolean isEmpty(Path directory) throws IOException {
    return new LocalDisk().list(directory).stream().allMatch(entry -> entry.endsWith("lost+found"));
  }

  /** Oldest first. */
  public List<String> names() throws IOException {
    return disk.list(states()).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.matches("\\d{8}T[\\d.]+Z"))
        .sorted()
        .toList();
  }

  /** Throws if it is absent or damaged. */
  public BackupState read(String name) throws IOException {
    if (!names().contains(name)) {
      throw new OperatorException("There is no backup " + name + " in " + root + ".");
    }
    Path file = states().resolve(name);
    List<String> parts =
        Splitter.on('\n').limit(2).splitToList(new String(Files.readAllBytes(file), UTF_8));
    if (parts.size() < 2 || !parts.get(0).equals(FORMAT + DigestUtils.sha256Hex(parts.get(1)))) {
      throw new OperatorException(file + " is damaged, or was written by a newer release.");
    }
    return gson.fromJson(parts.get(1), BackupState.class);
  }

  /** Reads every file of the states, and says what is wrong with each that is not whole. */
  public List<String> faultsOf(List<String> names) throws IOException {
    List<String> faults = new ArrayList<>();
    Map<String, Boolean> isWhole = new HashMap<>();
    for (String name : names) {
      try {
        for (KeptFile file : read(name).files()) {
          if (!isWhole.computeIfAbsent(file.sha256(), digest -> holds(file))) {
            faults.add(damageTo(file, name));
          }
        }
      } catch (OperatorException e) {
        faults.add(e.getMessage());
      }
    }
    return faults;
  }

  /** Removes all but the newest states, and then each file that none of the rest needs. */
  public List<String> prune(int keep) throws IOException {
    try (Closeable unused = lock()) {
      List<String> names = names();
      int removed = Math.max(0, names.size() - keep);
      List<String> faults = faultsOf(names.subList(removed, names.size()));
      if (!faults.isEmpty()) {
        throw new OperatorException(
            faults.get(0)
                + " Nothing was pruned, as an older state may be the only whole one. Take a new backup first.");
      }
      Set<Path> needed = new HashSet<>();
      for (String name : names.subList(removed, names.size())) {
        read(name).files().forEach(file -> needed.add(pathOf(file)));
      }
      for (String name : names.subList(0, removed)) {
        Files.delete(states().resolve(name));
      }
      disk.syncDirectory(states());
      for (Path file : disk.list(files())) {
        if (!needed.contains(file)) {
          Files.delete(file);
        }
      }
      return names.subList(0, removed);
    }
  }

  /**
   * Another store's states would pass for the latest, and push these out at a prune. A server that
   * has lost its directory, and has started empty, is another store.
   */
  void requireOnlyFor(UUID store) throws IOException {
    BackupState other = null;
    for (String name : Lists.reverse(names())) {
      try {
        other = read(name);
      } catch (OperatorException damaged) {
        continue;
      }
      if (other.stores().contains(store)) {
        return;
      }
    }
    if (other != null) {
      throw new OperatorException(
          "%s holds the backups of other data, which was in %s. If that has been lost, restore it. To back this data up, give a new directory."
              .formatted(root, other.source()));
    }
  }

  Closeable lock() throws IOException {
    Closeable lock = disk.tryLock(root.resolve(MARK));
    if (lock == null) {
      throw new OperatorException("Another backup or prune is at work in " + root + ".");
    }
    return lock;
  }

  Path pathOf(KeptFile file) {
    return files().resolve(file.sha256());
  }

  boolean holds(KeptFile file) {
    try {
      return CheckedCopy.digestOf(pathOf(file)).equals(file.sha256());
    } catch (IOException e) {
      return false;
    }
  }

  String damageTo(KeptFile file, String state) {
    return "%s, which is %s of the backup %s, is damaged or cannot be read."
        .formatted(pathOf(file), file.name(), state);
  }

  /** Copies a file in, and gives its digest. */
  String add(Path source) throws IOException {
    Path partial = files().resolve(PARTIAL);
    try {
      Files.deleteIfExists(partial);
      String digest = CheckedCopy.copy(source, partial);
      if (!CheckedCopy.digestOf(partial).equals(digest)) {
        throw new OperatorException(
            "The copy of " + source + " in " + root + " reads back wrong. Check that disk.");
      }
      disk.rename(partial, files().resolve(digest));
      return digest;
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot copy %s to %s (%s). No backup was made, and the earlier ones are as they were. A prune also frees what this one has copied."
              .formatted(source, root, e),
          e);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  void commit(BackupState state) throws IOException {
    disk.syncDirectory(files());
    String json = gson.toJson(state) + "\n";
    Path partial = states().resolve(PARTIAL);
    Files.writeString(
        partial,
        FORMAT + DigestUtils.sha256Hex(json) + "\n" + json,
        CREATE,
        TRUNCATE_EXISTING,
        SYNC);
    disk.rename(partial, states().resolve(state.name()));
    disk.syncDirectory(states());
  }

  private Path files() {
    return root.resolve("files");
  }

  private Path states() {
    return root.resolve("states");
  }
}
