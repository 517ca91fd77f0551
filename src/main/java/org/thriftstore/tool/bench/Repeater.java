package org.thriftstore.tool.bench;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.Progress;

/** Runs tasks side by side, and gives up when none has made a step for too long. */
final class Repeater implements AutoCloseable {
  private static final Duration WATCH_PERIOD = Duration.ofMillis(200);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final LongAdder steps = new LongAdder();
  private final Duration timeout;
  private final PrintWriter log;

  /** With a timeout of zero it never gives up. */
  Repeater(Duration timeout, PrintWriter log) {
    this.log = log;
    this.timeout = timeout;
  }

  /** Runs each task over and over on a thread of its own, until it returns false. */
  void repeat(List<? extends BooleanSupplier> tasks, String title, DoubleSupplier fractionDone) {
    CountDownLatch finished = new CountDownLatch(tasks.size());
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    for (BooleanSupplier task : tasks) {
      threads.execute(
          () -> {
            try {
              while (failure.get() == null && task.getAsBoolean()) {
                steps.increment();
              }
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
            } finally {
              finished.countDown();
            }
          });
    }
    log.println(title);
    log.flush();
    try (Progress progress = new Progress("", log)) {
      watch(finished, () -> progress.update(Math.min(1, fractionDone.getAsDouble()), ""));
    }
    Throwable failed = failure.get();
    if (failed != null) {
      Throwables.throwIfUnchecked(failed);
    }
  }

  private void watch(CountDownLatch finished, Runnable showProgress) {
    Duration silence = Duration.ZERO;
    for (long seen = -1;
        !Uninterruptibles.awaitUninterruptibly(finished, WATCH_PERIOD);
        seen = steps.sum()) {
      showProgress.run();
      silence = steps.sum() == seen ? silence.plus(WATCH_PERIOD) : Duration.ZERO;
      if (!timeout.isZero() && silence.compareTo(timeout) > 0) {
        throw new OperatorException("The server answered no call in " + timeout.toMillis() + " ms");
      }
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
