package org.thriftstore.legacy.node;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.thriftstore.model.OperatorException;

/**
 * What some directories hold of Cassandra's, by name alone. It follows links, as Cassandra does.
 */
public final class FolderWalk {
  /** Enough for node/data/keyspace/table/snapshots/name. */
  private static final int MAX_DEPTH = 6;

  private final boolean withSaved;

  /** The folders on the way down. One that has two names must be seen under both. */
  private final Set<Path> entered = new HashSet<>();

  private final List<Path> brokenLinks = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();
  private final List<Path> dataFiles = new ArrayList<>();
  private final List<Path> logSegments = new ArrayList<>();

  /** Starts a walk, which enters snapshots and backups only if {@code withSaved}. */
  FolderWalk(List<Path> roots, boolean withSaved) {
    this.withSaved = withSaved;
    roots.stream()
        .map(root -> root.toAbsolutePath().normalize())
        .distinct()
        .forEach(root -> visit(root, 0));
  }

  /** The data files and commit log segments that a node with these directories would start on. */
  public static List<Path> liveFiles(List<Path> dataDirectories, Path logDirectory) {
    List<Path> files = new ArrayList<>(new FolderWalk(dataDirectories, false).dataFiles);
    files.addAll(segmentsIn(logDirectory));
    return files;
  }

  static List<Path> segmentsIn(Path directory) {
    return list(directory.toAbsolutePath().normalize()).stream()
        .filter(FolderWalk::isSegment)
        .toList();
  }

  public static boolean isSegment(Path file) {
    return SstableFolder.nameOf(file).matches("CommitLog-[-\\d]+\\.log");
  }

  /** Those with any component of an SSTable. */
  List<SstableFolder> folders() {
    return folders.stream().distinct().map(SstableFolder::at).toList();
  }

  List<Path> logSegments() {
    return List.copyOf(
        logSegments.stream()
            .collect(
                toMap(
                    FolderWalk::realPath, file -> file, (first, same) -> first, LinkedHashMap::new))
            .values());
  }

  /** The links that lead nowhere, where a keyspace, a table or a node's directory would be. */
  List<Path> brokenLinks() {
    return brokenLinks.stream()
        .filter(
            link ->
                SstableFolder.isKeyspace(link)
                    || SstableFolder.isKeyspace(SstableFolder.parentOf(link))
                    || SstableFolder.nameOf(link).matches("data\\d*|commitlog|system"))
        .filter(link -> !isSaved(link))
        .toList();
  }

  private void visit(Path folder, int depth) {
    if (isBrokenLink(folder)) {
      brokenLinks.add(folder);
    }
    if (depth > MAX_DEPTH || !Files.isDirectory(folder) || !entered.add(realPath(folder))) {
      return;
    }
    boolean hasComponents = false;
    for (Path entry : list(folder)) {
      String name = SstableFolder.nameOf(entry);
      if (name.startsWith(".")) {
        // An index's folder, or a file that a copying tool has left.
        continue;
      }
      if (name.endsWith(".db")) {
        hasComponents |= name.endsWith("-Index.db") || name.endsWith("-Data.db");
        if (name.endsWith("-Data.db")) {
          dataFiles.add(entry);
        }
      } else if (isSegment(entry)) {
        logSegments.add(entry);
      } else if (!name.equals("lost+found") && (withSaved || !isSaved(entry))) {
        visit(entry, depth + 1);
      }
    }
    if (hasComponents) {
      folders.add(folder);
    }
    entered.remove(realPath(folder));
  }

  static boolean isBrokenLink(Path path) {
    return Files.isSymbolicLink(path) && !Files.exists(path);
  }

  private static boolean isSaved(Path folder) {
    return SstableFolder.isReserved(folder, "snapshots")
        || SstableFolder.isReserved(folder, "backups");
  }

  static Path realPath(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  private static OperatorException unreadable(Path folder, IOException cause) {
    return new OperatorException("Cannot look into " + folder + ": " + cause, cause);
  }
}
