package org.thriftstore.tool.conformance;

import java.time.Duration;

/**
 * What the check of a behaviour found.
 *
 * @param detail why it did not pass, or empty if it did
 */
public record Outcome(Behaviour behaviour, Status status, String detail, Duration duration) {
  /** Only {@link #FAILED} counts against a server. */
  public enum Status {
    PASSED,
    /** The server gave the answer of a Cassandra release that is documented to differ. */
    KNOWN_DIFFERENCE,
    /** The server lacks a call that the check needs. */
    SKIPPED,
    FAILED
  }
}
