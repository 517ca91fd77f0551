package org.thriftstore.legacy.sstable;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.LogPosition;

/** The parts of a node's log that one table's SSTables already hold, which must not be replayed. */
public final class FlushedLog {
  /** From 2001 to 2128, in milliseconds. */
  private static final Range<Long> CLOCK_IDS = Range.closed(1_000_000_000_000L, 5_000_000_000_000L);

  private final RangeSet<LogPosition> flushed = TreeRangeSet.create();

  /** 1.1.0 to 1.1.4 named segments by the time since boot, which says nothing of any other name. */
  private final RangeSet<LogPosition> flushedByUptime = TreeRangeSet.create();

  private FlushedLog() {}

  /** Leaves out the files that say that they came from a node other than this one. */
  public static FlushedLog of(List<Sstable> sstables, @Nullable UUID hostId) {
    FlushedLog log = new FlushedLog();
    for (Sstable sstable : sstables) {
      UUID origin = sstable.statistics().hostId();
      if (hostId != null && origin != null && !origin.equals(hostId)) {
        continue;
      }
      for (SstableStatistics.Interval interval : sstable.statistics().flushed()) {
        if (interval.after().compareTo(interval.upTo()) < 0) {
          boolean byUptime = !sstable.name().version().isAtLeast("hf") && isUptime(interval.upTo());
          (byUptime ? log.flushedByUptime : log.flushed)
              .add(Range.openClosed(interval.after(), interval.upTo()));
        }
      }
    }
    return log;
  }

  public boolean covers(LogPosition position) {
    return flushed.contains(position) || (isUptime(position) && flushedByUptime.contains(position));
  }

  private static boolean isUptime(LogPosition position) {
    return !CLOCK_IDS.contains(position.segment());
  }
}
