package org.thriftstore.legacy.sstable;

import com.google.common.collect.ImmutableList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.UnreadableFileException;

/**
 * What the files of one SSTable have in common. Each adds a dash and its component.
 *
 * <pre>
 * 0.6         table-[tmp-]generation
 * 0.7 to 1.0  table-[tmp-]version-generation
 * 1.1 to 2.1  keyspace-table-[tmp-|tmplink-]version-generation
 * 2.2 on      [tmp-|tmplink-]version-generation-big
 * </pre>
 *
 * An index's table has a dot in its name or, from 2.2, a folder of its own.
 */
public record SstableName(
    Path directory,
    String stem,
    @Nullable String keyspace,
    @Nullable String table,
    SstableVersion version,
    int generation,
    boolean temporary) {

  static final String DATA = "Data.db";
  static final String INDEX = "Index.db";
  static final String STATISTICS = "Statistics.db";
  static final String COMPRESSION = "CompressionInfo.db";
  static final String CRC = "CRC.db";
  static final String CONTENTS = "TOC.txt";
  static final String COMPACTED = "Compacted";
  static final ImmutableList<String> DIGESTS =
      ImmutableList.of("Digest.sha1", "Digest.adler32", "Digest.crc32");

  private static final String TEMPORARY = "(?<tmp>tmp(?:link)?-)?";
  private static final String VERSION = "(?<version>[a-z]{1,2})-";
  private static final String GENERATION = "(?<generation>\\d{1,9})";
  private static final Pattern SINCE_2_2 =
      Pattern.compile(TEMPORARY + VERSION + GENERATION + "-big");
  private static final Pattern SINCE_1_1 =
      Pattern.compile(
          "(?<keyspace>[^-]+)-(?<table>[^-]+)-" + TEMPORARY + VERSION + GENERATION + "(?:-big)?");
  private static final Pattern EARLY =
      Pattern.compile("(?<table>[^-]+)-" + TEMPORARY + "(?:" + VERSION + ")?" + GENERATION);

  /**
   * The SSTables in a folder, without those of indexes, by generation. Some may be incomplete.
   *
   * @throws UnreadableFileException for a data file whose name is of no release that we read
   */
  public static List<SstableName> in(Path directory) {
    Set<SstableName> names = new HashSet<>();
    for (Path file : OpenFile.list(directory)) {
      String fileName = file.getFileName().toString();
      int dash = fileName.lastIndexOf('-');
      String component = fileName.substring(dash + 1);
      // A leading dot marks what a copying tool left, such as the "._" files of macOS.
      if (dash < 0
          || fileName.startsWith(".")
          || !(component.equals(DATA) || component.equals(INDEX))) {
        continue;
      }
      SstableName name = parse(directory, fileName.substring(0, dash));
      if (name == null || !name.version.isKnown()) {
        throw new UnreadableFileException(
            file, "it is not named as an SSTable of Cassandra 0.6 to 3.11 is");
      }
      // 0.6 has no indexes.
      if (name.table == null || !name.table.contains(".") || !name.version.isAtLeast("b")) {
        names.add(name);
      }
    }
    return names.stream()
        .sorted(Comparator.comparingInt(SstableName::generation).thenComparing(SstableName::stem))
        .toList();
  }

  private static @Nullable SstableName parse(Path directory, String stem) {
    Matcher modern = SINCE_2_2.matcher(stem);
    if (modern.matches()) {
      return of(directory, modern, null, null);
    }
    // "A-tmp-hd-1" is a temporary file of 1.0, unless it lies in the folder of a table named tmp.
    Matcher early = EARLY.matcher(stem);
    if (early.matches() && !String.valueOf(directory.getFileName()).matches("tmp(link)?(-\\w+)?")) {
      return of(directory, early, null, early.group("table"));
    }
    Matcher full = SINCE_1_1.matcher(stem);
    if (full.matches()) {
      return of(directory, full, full.group("keyspace"), full.group("table"));
    }
    return early.matches() ? of(directory, early, null, early.group("table")) : null;
  }

  private static SstableName of(
      Path directory, Matcher name, @Nullable String keyspace, @Nullable String table) {
    return new SstableName(
        directory,
        name.group(),
        keyspace,
        table,
        new SstableVersion(Objects.requireNonNullElse(name.group("version"), "a")),
        Integer.parseInt(name.group("generation")),
        name.group("tmp") != null);
  }

  /** Whether its name and its components say that it was finished, and not yet replaced. */
  public boolean isComplete() {
    return !temporary && has(DATA) && !has(COMPACTED);
  }

  public Path dataFile() {
    return file(DATA);
  }

  Path file(String component) {
    return directory.resolve(stem + "-" + component);
  }

  boolean has(String component) {
    return Files.exists(file(component));
  }
}
