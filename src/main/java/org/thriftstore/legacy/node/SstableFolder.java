package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.sstable.SstableName;

/**
 * A folder that may hold SSTables.
 *
 * <pre>
 * KEYSPACE/               up to 1.0, for all of its tables
 * KEYSPACE/TABLE/         1.1 to 2.0, and later for the tables that those made
 * KEYSPACE/TABLE-ID/      from 2.1
 * ...the same/snapshots/NAME/ and /backups/
 * </pre>
 *
 * @param home the folder itself or, for a snapshot or backups, the one that they were taken from
 */
record SstableFolder(Path path, Kind kind, Path home) {
  private static final Pattern WITH_ID =
      Pattern.compile("(\\w+)-(\\p{XDigit}{16})(\\p{XDigit}{16})");

  enum Kind {
    LIVE,
    SNAPSHOT,
    BACKUPS
  }

  static SstableFolder at(Path path) {
    Path parent = parentOf(path);
    if (isReserved(path, "backups")) {
      return new SstableFolder(path, Kind.BACKUPS, parent);
    }
    return isReserved(parent, "snapshots")
        ? new SstableFolder(path, Kind.SNAPSHOT, parentOf(parent))
        : new SstableFolder(path, Kind.LIVE, path);
  }

  /** Whether it has that name, and is not a keyspace or a table that is called so. */
  static boolean isReserved(Path folder, String name) {
    return folder.endsWith(name)
        && !isKeyspace(folder)
        && !(isKeyspace(parentOf(folder))
            && SstableName.in(folder).stream().anyMatch(file -> !isFlat(file)));
  }

  static boolean isKeyspace(Path folder) {
    return Files.isDirectory(folder.resolveSibling("system"));
  }

  /** Whether the file is named as those were that shared their keyspace's folder. */
  static boolean isFlat(SstableName file) {
    return file.keyspace() == null && file.table() != null;
  }

  /** The keyspace that a file of this folder would belong to. */
  String keyspaceOf(SstableName file) {
    return nameOf(isFlat(file) ? home : parentOf(home));
  }

  String tableOf(SstableName file) {
    String named = file.table();
    if (named != null) {
      return named;
    }
    Matcher parts = WITH_ID.matcher(nameOf(home));
    return parts.matches() ? parts.group(1) : nameOf(home);
  }

  /** Whether Cassandra would look for the file here. */
  boolean isHomeOf(SstableName file) {
    String table = tableOf(file);
    return isFlat(file)
        || ((file.keyspace() == null || keyspaceOf(file).equals(file.keyspace()))
            && (nameOf(home).equals(table)
                || (tableId() != null && nameOf(home).startsWith(table + "-"))));
  }

  /** The data directory that a file of this folder would belong to. */
  Path dataDirectoryOf(SstableName file) {
    return parentOf(isFlat(file) ? home : parentOf(home));
  }

  @Nullable UUID tableId() {
    Matcher parts = WITH_ID.matcher(nameOf(home));
    return parts.matches()
        ? new UUID(
            Long.parseUnsignedLong(parts.group(2), 16), Long.parseUnsignedLong(parts.group(3), 16))
        : null;
  }

  /** Before 1.1, the folder's name has the time in front of the name that was asked for. */
  boolean isSnapshot(String name) {
    return kind == Kind.SNAPSHOT && nameOf(path).matches("(\\d{13}-)?" + Pattern.quote(name));
  }

  static String nameOf(Path path) {
    return Objects.toString(path.getFileName(), "");
  }

  static Path parentOf(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }
}
