package org.thriftstore.store.cluster.driver;

import com.google.common.primitives.Ints;
import java.time.Duration;

/**
 * How many rows of one table to ask for at once. A node builds a whole page in memory and can only
 * be told its number of rows, so pages start small and grow with what the table's rows have shown.
 */
public final class PageSizes {
  private static final int BLIND_PAGE_ROWS = 32;
  private static final int SHORT_SLICE_ROWS = 128;
  private static final int MAX_FIRST_PAGE_ROWS = 1000;
  private static final int MAX_PAGE_ROWS = 5000;
  private static final int GROWTH = 4;
  private static final int BLIND_PARALLEL_READS = 4;
  private static final int MAX_PARALLEL_READS = 32;
  private static final long PAGE_BYTES = 4 << 20;

  /** What one call may ask for at once, if all its rows are as large as the table's largest. */
  private static final long WORST_CASE_BYTES = 32 << 20;

  private static final long HALF_LIFE_NANOS = Duration.ofMinutes(10).toNanos();

  /** The size of the largest rows. It fades, so that one outlier does not slow reads for good. */
  private record Peak(long rowBytes, long nanoTime) {
    long fadedBytes() {
      long halvings = (System.nanoTime() - nanoTime) / HALF_LIFE_NANOS;
      return Math.max(1, rowBytes >> Math.min(halvings, Integer.SIZE));
    }
  }

  private volatile Peak peak = new Peak(1, System.nanoTime());
  private volatile int longestPage;
  private boolean hasOnlySmallRows;

  /** For queries whose rows are known to be small, such as lists of keys. */
  public static PageSizes ofSmallRows() {
    PageSizes sizes = new PageSizes();
    sizes.longestPage = MAX_PAGE_ROWS;
    sizes.hasOnlySmallRows = true;
    return sizes;
  }

  /** Notes a row that was read or written. Of two notes that race, either will do. */
  public void sawRow(long bytes) {
    if (bytes > peak.fadedBytes()) {
      peak = new Peak(bytes, System.nanoTime());
    }
  }

  void sawPage(int rows, long bytes) {
    if (rows > 0) {
      sawRow(bytes / rows);
    }
    if (rows > longestPage) {
      longestPage = rows;
    }
  }

  /** One more than expected, as after a full page only another request tells that none follow. */
  public int firstPageRows(int expectedRows) {
    // Other partitions say little of this one, so a long read first samples its own cells.
    boolean samplesFirst = !hasOnlySmallRows && expectedRows >= SHORT_SLICE_ROWS;
    long proven = Math.max(BLIND_PAGE_ROWS, samplesFirst ? 0 : (long) GROWTH * longestPage);
    return withinWorstCase(Math.min(proven, Math.min(expectedRows + 1L, MAX_FIRST_PAGE_ROWS)));
  }

  /** For a query that the node pages by itself, so that no page is ever seen here. */
  public int unseenPageRows() {
    return withinWorstCase(MAX_FIRST_PAGE_ROWS);
  }

  int nextPageRows(int lastRows, long lastBytes) {
    long fitting = PAGE_BYTES * lastRows / Math.max(1, lastBytes);
    return withinWorstCase(Math.min(fitting, Math.min((long) GROWTH * lastRows, MAX_PAGE_ROWS)));
  }

  /** How many first pages may be on their way together. */
  public int parallelReads(int expectedRows) {
    int fitting = withinWorstCase(Integer.MAX_VALUE) / firstPageRows(expectedRows);
    return Ints.constrainToRange(
        fitting, 1, longestPage == 0 ? BLIND_PARALLEL_READS : MAX_PARALLEL_READS);
  }

  private int withinWorstCase(long rows) {
    return (int) Math.max(1, Math.min(rows, WORST_CASE_BYTES / peak.fadedBytes()));
  }
}
