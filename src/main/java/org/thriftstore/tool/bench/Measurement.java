package org.thriftstore.tool.bench;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/**
 * How a server did at one workload.
 *
 * @param failedCalls those that it answered with a timeout or as unavailable, which count nowhere
 *     else
 */
record Measurement(double callsPerSecond, Duration p50, Duration p99, long failedCalls) {
  static Measurement of(Histogram latencyMicros, Duration elapsed, long failedCalls) {
    return new Measurement(
        latencyMicros.getTotalCount() * 1e9 / elapsed.toNanos(),
        Duration.ofNanos(1000 * latencyMicros.getValueAtPercentile(50)),
        Duration.ofNanos(1000 * latencyMicros.getValueAtPercentile(99)),
        failedCalls);
  }
}
