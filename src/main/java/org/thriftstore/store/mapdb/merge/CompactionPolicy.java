package org.thriftstore.store.mapdb.merge;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileContents;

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

  /**
   * The files to merge next, or none.
   *
   * @param free a tree's files that no other compaction is working on
   */
  static List<DataFile> choose(List<DataFile> free, long nowSeconds) {
    List<DataFile> bySize =
        free.stream().sorted(Comparator.comparingLong(CompactionPolicy::bytes)).toList();
    List<DataFile> tier = fullTier(bySize);
    if (!tier.isEmpty()) {
      return tier;
    }
    if (bySize.size() > 1 && mayBeHalfGarbage(bySize)) {
      return bySize;
    }
    for (DataFile file : bySize) {
      if (file.contents().staleAtSeconds() <= nowSeconds) {
        // A tombstone can only go along with what it shadows, which is worth it for many of them.
        return 8 * bytes(file) >= total(bySize, FileContents::entryBytes) ? bySize : List.of(file);
      }
    }
    return List.of();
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

  /** Whether the smaller files could overwrite or delete most of the largest. */
  private static boolean mayBeHalfGarbage(List<DataFile> bySize) {
    FileContents largest = bySize.get(bySize.size() - 1).contents();
    List<DataFile> others = bySize.subList(0, bySize.size() - 1);
    double overwritten = (double) total(others, FileContents::entryBytes) / largest.entryBytes();
    double deleted =
        (double) total(others, FileContents::deletedCells)
                / Math.max(1, largest.cells() + largest.deletedCells())
            + (double) total(others, FileContents::deletedRanges) / largest.rows();
    return overwritten + deleted >= 0.9 || deleted >= 0.5;
  }

  private static long total(List<DataFile> files, ToLongFunction<FileContents> figure) {
    return files.stream().map(DataFile::contents).mapToLong(figure).sum();
  }

  private static long bytes(DataFile file) {
    return file.contents().entryBytes();
  }
}
