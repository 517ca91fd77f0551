package org.thriftstore.server.mirror.state;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats a step until it is closed. It is never interrupted, as it uses files. */
public final class Chore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(5);

  private final CountDownLatch stop = new CountDownLatch(1);
  private @Nullable Thread thread;

  /** Each step gives the time to rest before the next. */
  public void start(String name, Supplier<Duration> step) {
    thread = new Thread(() -> repeat(step), "thriftstore-mirror-" + name);
    thread.setDaemon(true);
    thread.start();
  }

  private void repeat(Supplier<Duration> step) {
    for (Duration pause = Duration.ZERO; rest(pause); ) {
      try {
        pause = step.get();
      } catch (RuntimeException e) {
        LOG.error("A step of the mirror failed, and will be tried again", e);
        pause = AFTER_FAILURE;
      }
    }
  }

  /** Returns false, and at once, when it is time to stop. */
  public boolean rest(Duration time) {
    return !Uninterruptibles.awaitUninterruptibly(stop, time);
  }

  public boolean isRunning() {
    return thread != null && thread.isAlive();
  }

  @Override
  public void close() {
    stop.countDown();
    if (thread != null) {
      Uninterruptibles.joinUninterruptibly(thread, LONGEST_STOP);
    }
  }
}
