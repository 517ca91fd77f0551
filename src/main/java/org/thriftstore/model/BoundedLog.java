package org.thriftstore.model;

import com.google.common.util.concurrent.RateLimiter;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;

/** Warnings that clients can cause at any rate, of which only a few a second are logged. */
public final class BoundedLog {
  private final Logger log;
  private final RateLimiter lines;
  private final AtomicLong leftOut = new AtomicLong();

  public BoundedLog(Logger log, double linesPerSecond) {
    this.log = log;
    this.lines = RateLimiter.create(linesPerSecond);
  }

  /** The next line that is logged says how many were not. */
  public void warn(String message) {
    if (!lines.tryAcquire()) {
      leftOut.incrementAndGet();
      return;
    }
    long others = leftOut.getAndSet(0);
    log.warn(others == 0 ? message : message + "; " + others + " more were not logged");
  }
}
