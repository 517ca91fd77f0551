package org.thriftstore.tool.transfer;

import java.time.Clock;
import java.util.OptionalLong;
import org.thriftstore.model.Cell;

/**
 * Works out when a column expires. Thrift tells only the time to live that it was written with, but
 * most clients use the time of the write as its timestamp. A column that was copied before has lost
 * some of its age already, so it is reckoned from the time to live that it had at first.
 *
 * @param trustsTimestamps false to leave every column its whole time to live
 */
public record Expiry(Clock clock, boolean trustsTimestamps) {
  /** How far the writer's clock may be from ours. */
  static final long SKEW_SECONDS = 60;

  /** The start of 2008, before which nothing was written to Cassandra. */
  private static final long EARLIEST_SECONDS = 1_199_145_600;

  public long nowSeconds() {
    return clock.instant().getEpochSecond();
  }

  /** Fills in when a live cell expires, if its timestamp shows that. */
  public Cell resolve(Cell cell) {
    if (!cell.expires() || !trustsTimestamps) {
      return cell;
    }
    OptionalLong age = ageSeconds(cell);
    // A column that is still live was not written longer ago than its time to live.
    if (age.isEmpty() || age.getAsLong() > cell.firstTtlSeconds() + SKEW_SECONDS) {
      return cell;
    }
    long remaining = Math.min(cell.firstTtlSeconds() - age.getAsLong(), cell.ttlSeconds());
    return cell.expiringAt(nowSeconds() + Math.max(1, remaining));
  }

  /** How old the timestamp is, if it is a time in seconds or milli-, micro- or nanoseconds. */
  public OptionalLong ageSeconds(Cell cell) {
    long now = nowSeconds();
    for (long perSecond = 1; perSecond <= 1_000_000_000; perSecond *= 1000) {
      long seconds = cell.timestamp() / perSecond;
      if (seconds >= EARLIEST_SECONDS && seconds <= now + SKEW_SECONDS) {
        return OptionalLong.of(Math.max(0, now - seconds));
      }
    }
    return OptionalLong.empty();
  }
}
