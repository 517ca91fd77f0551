package org.thriftstore.server.monitor;

import com.google.common.collect.EvictingQueue;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** The calls and their latency in each second of the last five minutes. */
final class RecentCalls {
  static final int SECONDS_KEPT = 300;

  private static final long LONGEST_MICROS = TimeUnit.HOURS.toMicros(1);
  private static final int SIGNIFICANT_DIGITS = 2;

  private final Recorder micros = new Recorder(LONGEST_MICROS, SIGNIFICANT_DIGITS);
  private final LongAdder errors = new LongAdder();
  private final Queue<Traffic.Second> seconds = EvictingQueue.create(SECONDS_KEPT);

  void record(long durationNanos, boolean failed) {
    micros.recordValue(Math.min(TimeUnit.NANOSECONDS.toMicros(durationNanos), LONGEST_MICROS));
    if (failed) {
      errors.increment();
    }
  }

  synchronized void endSecond() {
    Histogram second = micros.getIntervalHistogram();
    seconds.add(
        new Traffic.Second(
            second.getTotalCount(),
            errors.sumThenReset(),
            second.getValueAtPercentile(50),
            second.getValueAtPercentile(99)));
  }

  /** Oldest first. */
  synchronized List<Traffic.Second> list() {
    return List.copyOf(seconds);
  }
}
