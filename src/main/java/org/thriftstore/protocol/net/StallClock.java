package org.thriftstore.protocol.net;

import java.time.Duration;

/**
 * Times one direction of a connection while a thread is blocked on it. The listener's watchdog
 * reads it, since a socket timeout would add a poll to every read, and would not cover writes.
 */
final class StallClock {
  /** Less than this is no progress, so a trickle cannot hold memory for ever. */
  private static final int PROGRESS_BYTES = 4096;

  private volatile boolean blocked;
  private volatile long sinceNanos;
  private long waitedNanos;
  private long movedBytes;

  /** A new message begins. */
  void reset() {
    waitedNanos = 0;
    movedBytes = 0;
  }

  void block() {
    sinceNanos = System.nanoTime() - waitedNanos;
    blocked = true;
  }

  void unblock(int bytes) {
    blocked = false;
    movedBytes += bytes;
    if (movedBytes >= PROGRESS_BYTES) {
      reset();
    } else {
      waitedNanos = System.nanoTime() - sinceNanos;
    }
  }

  boolean hasStalled(Duration timeout) {
    return blocked && System.nanoTime() - sinceNanos > timeout.toNanos();
  }
}
