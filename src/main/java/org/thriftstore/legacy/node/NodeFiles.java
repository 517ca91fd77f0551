package org.thriftstore.legacy.node;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.sstable.SstableName;
import org.thriftstore.model.OperatorException;

/** The files of one node that are to be read: its live ones, or a snapshot and backups. */
public final class NodeFiles {
  private final List<Path> roots;
  private final List<FoundSstable> sstables;
  private final List<Path> logSegments;
  private final List<Path> gaps;
  private final boolean isLive;

  private NodeFiles(
      List<Path> roots,
      List<FoundSstable> sstables,
      List<Path> logSegments,
      List<Path> gaps,
      boolean isLive) {
    this.gaps = gaps;
    this.roots = roots;
    this.sstables = sstables;
    this.logSegments = logSegments;
    this.isLive = isLive;
  }

  /** What Cassandra would start on, with these directories in its configuration. */
  public static NodeFiles of(List<Path> dataDirectories, Path logDirectory) {
    FolderWalk walk = new FolderWalk(dataDirectories, false);
    List<Path> gaps = new ArrayList<>(walk.brokenLinks());
    // Cassandra makes each of them as it starts.
    dataDirectories.stream().filter(directory -> !Files.isDirectory(directory)).forEach(gaps::add);
    if (FolderWalk.isBrokenLink(logDirectory)) {
      gaps.add(logDirectory);
    }
    return new NodeFiles(
        dataDirectories,
        sstablesIn(walk.folders().stream()),
        FolderWalk.segmentsIn(logDirectory),
        gaps,
        true);
  }

  /**
   * Searches each node's directories. A table's snapshot and backups are one node's, even if they
   * are given apart.
   *
   * @param snapshot the one to read in place of the live files, or null
   * @param backups whether to read the incremental backups in place of the live files
   */
  public static List<NodeFiles> search(
      List<List<Path>> nodes, @Nullable String snapshot, boolean backups) {
    Map<Path, List<Path>> byHome = new LinkedHashMap<>();
    for (List<Path> directories : nodes) {
      List<Path> roots = directories.stream().map(NodeFiles::checkedRoot).toList();
      byHome
          .computeIfAbsent(SstableFolder.at(roots.get(0)).home(), it -> new ArrayList<>())
          .addAll(roots);
    }
    return byHome.values().stream().map(roots -> searchNode(roots, snapshot, backups)).toList();
  }

  private static Path checkedRoot(Path directory) {
    if (directory.toString().isEmpty() || !Files.isDirectory(directory)) {
      throw new OperatorException(
          "'" + directory + "' is no directory. Give a node's, or one that holds SSTables.");
    }
    return directory.toAbsolutePath().normalize();
  }

  private static NodeFiles searchNode(
      List<Path> roots, @Nullable String snapshot, boolean backups) {
    FolderWalk walk = new FolderWalk(roots, true);
    List<SstableFolder> folders = walk.folders();
    List<FoundSstable> direct =
        sstablesIn(
            folders.stream()
                .filter(it -> it.kind() == SstableFolder.Kind.LIVE || roots.contains(it.path())));
    Set<String> snapshots = new TreeSet<>();
    folders.stream()
        .filter(folder -> folder.kind() == SstableFolder.Kind.SNAPSHOT)
        .forEach(folder -> snapshots.add(SstableFolder.nameOf(folder.path())));
    String chosen =
        snapshot == null && direct.isEmpty() && snapshots.size() == 1
            ? Iterables.getOnlyElement(snapshots)
            : snapshot;
    if (chosen != null || backups) {
      List<FoundSstable> saved =
          sstablesIn(folders.stream().filter(it -> chosen != null && it.isSnapshot(chosen)));
      if (chosen != null && saved.isEmpty()) {
        throw nothingIn(roots, "no snapshot " + chosen, snapshots);
      }
      return restored(roots, saved, backups ? folders : List.of(), direct, walk.brokenLinks());
    }
    List<Path> log = logOf(roots, walk, direct);
    if (direct.isEmpty() && log.isEmpty()) {
      throw nothingIn(roots, "no live SSTables", snapshots);
    }
    return new NodeFiles(
        roots,
        direct,
        log,
        walk.brokenLinks(),
        direct.stream().allMatch(it -> it.isOf(SstableFolder.Kind.LIVE)));
  }

  /** A snapshot of some keyspaces has no schema, so the node's own system tables stand in. */
  private static NodeFiles restored(
      List<Path> roots,
      List<FoundSstable> snapshot,
      List<SstableFolder> folders,
      List<FoundSstable> live,
      List<Path> gaps) {
    Predicate<FoundSstable> isRecord = it -> it.keyspace().matches("system(_schema)?");
    List<FoundSstable> files = new ArrayList<>(snapshot);
    files.addAll(
        sstablesIn(folders.stream().filter(it -> it.kind() == SstableFolder.Kind.BACKUPS)));
    if (files.isEmpty()) {
      throw nothingIn(roots, "no backups", Set.of());
    }
    if (snapshot.stream().noneMatch(isRecord) && live.stream().anyMatch(isRecord)) {
      files.removeIf(isRecord);
      live.stream().filter(isRecord).forEach(files::add);
    }
    return new NodeFiles(roots, files, List.of(), gaps, false);
  }

  /** The log that is inside the directories, or else the one beside a data directory. */
  private static List<Path> logOf(List<Path> roots, FolderWalk walk, List<FoundSstable> sstables) {
    ListMultimap<Path, Path> byFolder =
        Multimaps.index(walk.logSegments(), it -> it.resolveSibling(""));
    List<Path> usual = byFolder.keySet().stream().filter(it -> it.endsWith("commitlog")).toList();
    if (byFolder.keySet().size() > 1 && usual.size() != 1) {
      throw new OperatorException(
          "There are commit logs in each of "
              + byFolder.keySet()
              + ". Give each node a --from of its own, with its data and commit log directories between commas.");
    }
    if (!byFolder.isEmpty()) {
      return usual.isEmpty() ? walk.logSegments() : byFolder.get(usual.get(0));
    }
    return roots.stream()
        .filter(
            root ->
                root.endsWith("data")
                    && sstables.stream().anyMatch(it -> it.keyspace().equals("system")))
        .findFirst()
        .map(root -> FolderWalk.segmentsIn(root.resolveSibling("commitlog")))
        .orElse(List.of());
  }

  private static OperatorException nothingIn(List<Path> roots, String what, Set<String> snapshots) {
    return new OperatorException(
        "%s holds %s.%s"
            .formatted(
                roots.get(0),
                what,
                snapshots.isEmpty()
                    ? ""
                    : " Choose among its snapshots with --snapshot: "
                        + String.join(", ", snapshots)));
  }

  private static List<FoundSstable> sstablesIn(Stream<SstableFolder> folders) {
    return folders
        .flatMap(
            folder ->
                SstableName.in(folder.path()).stream().map(it -> new FoundSstable(folder, it)))
        .toList();
  }

  /** The same without those files. */
  NodeFiles without(Exclusions excluded) {
    return new NodeFiles(
        roots,
        sstables.stream()
            .filter(it -> !excluded.has(it.name().dataFile()))
            .filter(it -> !excluded.has(it.folder().path()))
            .filter(
                it ->
                    !it.keyspace().matches("system(_schema)?")
                        || !excluded.has(it.keyspace(), it.table()))
            .toList(),
        logSegments.stream().filter(segment -> !excluded.has(segment)).toList(),
        gaps,
        isLive);
  }

  List<FoundSstable> sstables() {
    return sstables;
  }

  /** The folders that should be there, and are not. */
  List<Path> gaps() {
    return gaps;
  }

  boolean hasRoot(Path directory) {
    return roots.stream().anyMatch(root -> root.toAbsolutePath().normalize().equals(directory));
  }

  public List<Path> logSegments() {
    return logSegments;
  }

  /** The files that a running Cassandra would have open. */
  public List<Path> liveFiles() {
    return isLive
        ? Stream.concat(sstables.stream().map(it -> it.name().dataFile()), logSegments.stream())
            .toList()
        : List.of();
  }

  boolean isLive() {
    return isLive;
  }

  @Override
  public String toString() {
    return roots.stream().map(Path::toString).collect(joining(","));
  }
}
