package org.thriftstore.tool.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;

/** One connection's part of a measurement: each step is one timed call. */
final class TimedCalls implements BooleanSupplier {
  /** The calls to time. */
  interface Steps {
    boolean goesOn(long nowNanos);

    void call();
  }

  private static final int SIGNIFICANT_DIGITS = 3;

  private final Steps steps;
  private final Histogram latencyMicros = new Histogram(SIGNIFICANT_DIGITS);
  private long failedCalls;

  TimedCalls(Steps steps) {
    this.steps = steps;
  }

  @Override
  public boolean getAsBoolean() {
    long startNanos = System.nanoTime();
    if (!steps.goesOn(startNanos)) {
      return false;
    }
    try {
      steps.call();
      latencyMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos));
    } catch (ThriftException e) {
      if (e.fault() == Fault.NOT_FOUND) {
        throw ReplyCheck.wrong("a column that was written is missing");
      }
      if (e.fault() != Fault.TIMED_OUT && e.fault() != Fault.UNAVAILABLE) {
        throw e;
      }
      failedCalls++;
    }
    return true;
  }

  static Measurement total(List<TimedCalls> parts, Duration elapsed) {
    Histogram all = new Histogram(SIGNIFICANT_DIGITS);
    parts.forEach(part -> all.add(part.latencyMicros));
    return Measurement.of(all, elapsed, parts.stream().mapToLong(part -> part.failedCalls).sum());
  }
}
