package org.thriftstore.store;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/** An engine's one source of server timestamps. It never repeats, and never goes back. */
public final class Timestamps {
  private final Clock clock;
  private final AtomicLong lastMicros = new AtomicLong();

  public Timestamps(Clock clock) {
    this.clock = clock;
  }

  /** The time in microseconds, or one more than the last timestamp if that is later. */
  public long next() {
    long now = ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant());
    return lastMicros.accumulateAndGet(now, (last, time) -> Math.max(last + 1, time));
  }

  public long last() {
    return lastMicros.get();
  }

  /** Takes over a timestamp that an earlier run gave out. */
  public void continueAfter(long micros) {
    lastMicros.accumulateAndGet(micros, Math::max);
  }
}
