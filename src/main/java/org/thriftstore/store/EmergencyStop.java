package org.thriftstore.store;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;

/**
 * Keeps the first failure that no code expected, such as running out of memory. What is in memory
 * may then be half changed, so it must never reach the disk, and only a restart resets this.
 */
public final class EmergencyStop {
  private final AtomicReference<@Nullable Throwable> cause = new AtomicReference<>();

  public void trip(Throwable failure) {
    if (cause.compareAndSet(null, failure)) {
      LoggerFactory.getLogger(EmergencyStop.class).error(problem(), failure);
    }
  }

  public boolean isTripped() {
    return cause.get() != null;
  }

  /** Null until it is tripped. It leaves out the failure's message, which could quote data. */
  public @Nullable String problem() {
    Throwable failure = cause.get();
    return failure == null
        ? null
        : "The server met an unexpected "
            + failure.getClass().getSimpleName()
            + ", and must be restarted";
  }

  /** Refuses a change once it is tripped. */
  public void check() {
    String problem = problem();
    if (problem != null) {
      throw new RequestException(Kind.UNAVAILABLE, problem, cause.get());
    }
  }
}
