package org.thriftstore.tool.conformance;

/** Ends a check that has not passed. */
public final class Verdict extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.Status status;

  private Verdict(Outcome.Status status, String detail) {
    super(detail);
    this.status = status;
  }

  public static Verdict failed(String detail) {
    return new Verdict(Outcome.Status.FAILED, detail);
  }

  static Verdict skipped(String reason) {
    return new Verdict(Outcome.Status.SKIPPED, reason);
  }

  public static Verdict knownDifference(String difference) {
    return new Verdict(Outcome.Status.KNOWN_DIFFERENCE, difference);
  }

  Outcome.Status status() {
    return status;
  }
}
