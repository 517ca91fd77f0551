package org.thriftstore.server.monitor;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.thriftstore.model.BoundedLog;
import org.thriftstore.protocol.net.Peer;

/** Logs the calls that take too long, and passes every call on. */
public final class SlowCallLog implements CallRecorder {
  /** When the disk stalls, every call is slow. */
  private static final int LINES_A_SECOND = 10;

  private final long thresholdNanos;
  private final BoundedLog log;
  private final CallRecorder next;

  /** A threshold of zero logs nothing. */
  public SlowCallLog(Duration threshold, Logger log, CallRecorder next) {
    this.thresholdNanos = threshold.isZero() ? Long.MAX_VALUE : threshold.toNanos();
    this.log = new BoundedLog(log, LINES_A_SECOND);
    this.next = next;
  }

  @Override
  public void record(
      Peer peer, Api api, String call, long durationNanos, @Nullable CallError error) {
    next.record(peer, api, call, durationNanos, error);
    if (durationNanos >= thresholdNanos) {
      log.warn(
          "Slow call: %s (%s) from %s took %d ms"
              .formatted(call, api.label(), peer, TimeUnit.NANOSECONDS.toMillis(durationNanos)));
    }
  }
}
