package org.thriftstore.tool.transfer;

import java.time.Clock;
import java.util.OptionalLong;
import org.thriftstore.model.Cell;

/**
 * How a transfer learns when a column expires. Thrift tells only the time to live that it was
 * written with, and a column whose remainder is not known keeps all of that.
 */
public record Expiry(Clock clock, Method method) {
  /** The ways to learn a remainder. */
  public enum Method {
    /** Asks the server, wherever it can say. */
    ASK,
    /** Asks, and where the server cannot say, takes the timestamp for the time of the write. */
    ASK_OR_GUESS,
    NONE
  }

  /** How far the writer's clock may be from ours. */
  private static final long SKEW_SECONDS = 60;

  /** The start of 2008, before which nothing was written to Cassandra. */
  private static final long EARLIEST_SECONDS = 1_199_145_600;

  public static Expiry asking(Clock clock) {
    return new Expiry(clock, Method.ASK);
  }

  public long nowSeconds() {
    return clock.instant().getEpochSecond();
  }

  public static boolean isUnknown(Cell cell) {
    return cell.expires() && cell.expiresAtSeconds() == 0;
  }

  /** Fills in when a live cell expires, if guesses are wanted and its timestamp allows one. */
  public Cell guess(Cell cell) {
    if (method != Method.ASK_OR_GUESS || !isUnknown(cell)) {
      return cell;
    }
    long now = nowSeconds();
    OptionalLong written = writtenAtSeconds(cell, now);
    if (written.isEmpty()) {
      return cell;
    }
    long left = Math.min(written.getAsLong() + cell.firstTtlSeconds() - now, cell.ttlSeconds());
    // A column that is still live was not written longer ago than its time to live.
    return left < -SKEW_SECONDS ? cell : cell.expiringAt(now + Math.max(1, left));
  }

  /** The timestamp, if it is a past time in seconds or milli-, micro- or nanoseconds. */
  private static OptionalLong writtenAtSeconds(Cell cell, long now) {
    for (long perSecond = 1; perSecond <= 1_000_000_000; perSecond *= 1000) {
      long seconds = cell.timestamp() / perSecond;
      if (seconds >= EARLIEST_SECONDS && seconds <= now + SKEW_SECONDS) {
        return OptionalLong.of(seconds);
      }
    }
    return OptionalLong.empty();
  }
}
