package org.thriftstore.store.mapdb.write;

import java.util.function.Predicate;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;

/**
 * Slows writers a little while flushes or merges fall behind, so that they are seldom stopped. A
 * client takes a call that waits for seconds for a dead node, but not many that wait a moment.
 *
 * <p>Each write waits for a time that rises steeply with the backlog. The backlog so settles where
 * the writers' pace is the disk's, whatever their number and the size of their calls.
 */
public final class Throttle {
  /** A write can be slowed for both reasons, and must still take well under half a second. */
  private static final double LONGEST_PAUSE_MILLIS = 150;

  private static final int STEEPNESS = 4;

  /** Merging leaves up to three files of each size, so a large table at rest may have this many. */
  private static final int USUAL_FILES = 20;

  private static final int FAR_TOO_MANY_FILES = 50;

  private final Predicate<Tree> isBeingMerged;

  /** Without a merge, as on a full disk or with a damaged file, waiting would not help. */
  public Throttle(Predicate<Tree> isBeingMerged) {
    this.isBeingMerged = isBeingMerged;
  }

  /** The pause for a backlog of some size, between where slowing starts and where it is utmost. */
  static long pauseMillis(double backlog, double start, double utmost) {
    double pressure = Math.min(1, (backlog - start) / (utmost - start));
    return pressure <= 0 ? 0 : (long) (LONGEST_PAUSE_MILLIS * Math.pow(pressure, STEEPNESS));
  }

  /** The pause that a write to a table owes to its files, or to those of one of its indexes. */
  long pauseMillis(StoredTable stored) {
    long millis = pauseMillis(stored.rows());
    for (StoredIndex index : stored.indexes()) {
      millis = Math.max(millis, pauseMillis(index.tree()));
    }
    return millis;
  }

  private long pauseMillis(Tree tree) {
    int files = tree.fileCount();
    return files > USUAL_FILES && isBeingMerged.test(tree)
        ? pauseMillis(files, USUAL_FILES, FAR_TOO_MANY_FILES)
        : 0;
  }
}
