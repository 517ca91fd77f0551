package org.thriftstore.store.mapdb.merge;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongBiFunction;
import org.thriftstore.store.mapdb.file.DataFile;

/**
 * Chooses the files to merge. Each byte is rewritten a number of times that grows with the
 * logarithm of the table's size, and a table at rest takes at most about twice the space of its
 * data.
 */
final class CompactionPolicy {
  private static final int FILES_PER_TIER = 4;
  private static final int MAX_FILES_PER_MERGE = 32;

  /** Files below this size count as equal. */
  private static final long SMALL_FILE_BYTES = 1 << 20;

  private CompactionPolicy() {}

  /** The files to merge so that reads have fewer to look at, or none. */
  static List<DataFile> forFewerFiles(List<DataFile> free) {
    return fullTier(bySize(free));
  }

  /**
   * The files to merge for the sake of space, or none.
   *
   * @param overwrittenBytes how much of a file is cells that some larger ones have too
   * @param deletedBytes how much of the second file the deletions in the first cover
   */
  static List<DataFile> forSpace(
      List<DataFile> free,
      long nowSeconds,
      ToLongBiFunction<DataFile, List<DataFile>> overwrittenBytes,
      ToLongBiFunction<DataFile, DataFile> deletedBytes) {
    List<DataFile> bySize = bySize(free);
    if (bySize.size() > 1 && isHalfGarbage(bySize, overwrittenBytes, deletedBytes)) {
      return bySize;
    }
    for (DataFile file : bySize) {
      if (file.contents().staleAtSeconds() <= nowSeconds) {
        // A tombstone can only go along with what it shadows, which is worth it for many of them.
        return 8 * bytes(file) >= total(bySize) ? bySize : List.of(file);
      }
    }
    return List.of();
  }

  private static List<DataFile> bySize(List<DataFile> files) {
    return files.stream().sorted(Comparator.comparingLong(CompactionPolicy::bytes)).toList();
  }

  /** The smallest files that are within a factor of two of each other, if there are enough. */
  private static List<DataFile> fullTier(List<DataFile> bySize) {
    for (int from = 0; from + FILES_PER_TIER <= bySize.size(); from++) {
      long limit = Math.max(SMALL_FILE_BYTES, 2 * bytes(bySize.get(from)));
      int to = from;
      while (to < bySize.size()
          && to - from < MAX_FILES_PER_MERGE
          && bytes(bySize.get(to)) <= limit) {
        to++;
      }
      if (to - from >= FILES_PER_TIER) {
        return bySize.subList(from, to);
      }
    }
    return List.of();
  }

  /** Whether the smaller files overwrite nearly as much as the largest, or delete half of it. */
  private static boolean isHalfGarbage(
      List<DataFile> bySize,
      ToLongBiFunction<DataFile, List<DataFile>> overwrittenBytes,
      ToLongBiFunction<DataFile, DataFile> deletedBytes) {
    DataFile largest = bySize.get(bySize.size() - 1);
    List<DataFile> others = bySize.subList(0, bySize.size() - 1);
    double deleted = 0;
    for (int i = 0; i < others.size() && deleted < 0.5; i++) {
      deleted += (double) deletedBytes.applyAsLong(others.get(i), largest) / bytes(largest);
    }
    if (deleted >= 0.5 || deleted + (double) total(others) / bytes(largest) < 0.9) {
      return deleted >= 0.5;
    }
    long overwritten = 0;
    for (int i = 0; i < others.size(); i++) {
      overwritten +=
          overwrittenBytes.applyAsLong(bySize.get(i), bySize.subList(i + 1, bySize.size()));
    }
    return deleted + (double) overwritten / bytes(largest) >= 0.9;
  }

  private static long total(List<DataFile> files) {
    return files.stream().mapToLong(CompactionPolicy::bytes).sum();
  }

  private static long bytes(DataFile file) {
    return file.contents().entryBytes();
  }
}
