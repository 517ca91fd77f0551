package org.thriftstore.server.monitor;

import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.thriftstore.protocol.net.Peer;

/** Logs the calls that take too long, and passes every call on. */
public final class SlowCallLog implements CallRecorder {
  /** When the disk stalls, every call is slow. */
  private static final int LINES_A_SECOND = 10;

  private final long thresholdNanos;
  private final Logger log;
  private final CallRecorder next;
  private final RateLimiter lines = RateLimiter.create(LINES_A_SECOND);
  private final AtomicLong leftOut = new AtomicLong();

  /** A threshold of zero logs nothing. */
  public SlowCallLog(Duration threshold, Logger log, CallRecorder next) {
    this.thresholdNanos = threshold.isZero() ? Long.MAX_VALUE : threshold.toNanos();
    this.log = log;
    this.next = next;
  }

  @Override
  public void record(Peer peer, Api api, String call, long durationNanos, @Nullable String error) {
    next.record(peer, api, call, durationNanos, error);
    if (durationNanos < thresholdNanos) {
      return;
    }
    if (!lines.tryAcquire()) {
      leftOut.incrementAndGet();
      return;
    }
    long others = leftOut.getAndSet(0);
    log.warn(
        "Slow call: %s (%s) from %s took %d ms%s"
            .formatted(
                call,
                api.label(),
                peer,
                TimeUnit.NANOSECONDS.toMillis(durationNanos),
                others == 0 ? "" : "; " + others + " more were not logged"));
  }
}
