package org.thriftstore.store.mapdb;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Wakes a background thread before its time. */
public final class Signal {
  private final Semaphore raised = new Semaphore(0);

  public void raise() {
    if (raised.availablePermits() == 0) {
      raised.release();
    }
  }

  void await(Duration timeout) {
    if (Uninterruptibles.tryAcquireUninterruptibly(raised, timeout)) {
      raised.drainPermits();
    }
  }
}
