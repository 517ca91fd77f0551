package org.thriftstore.protocol.thrift.wire;

/** An exception as a reply: a handler throws it to send it, and a client throws what it got. */
public final class ThriftException extends RuntimeException {
  /** The id of InvalidRequestException's {@code over_limit}, which other clients skip. */
  public static final int OVER_LIMIT_FIELD = 100;

  private static final long serialVersionUID = 1;

  private final Fault fault;
  private final String why;
  private final boolean overLimit;

  public ThriftException(Fault fault) {
    this(fault, "");
  }

  public ThriftException(Fault fault, String why) {
    this(fault, why, false);
  }

  public ThriftException(Fault fault, String why, boolean overLimit) {
    // A missing column is an everyday answer, and not worth a stack trace.
    super(null, null, true, fault != Fault.NOT_FOUND);
    this.fault = fault;
    this.why = why;
    this.overLimit = overLimit;
  }

  public Fault fault() {
    return fault;
  }

  /** The message as it travels, which is empty for a fault that has none. */
  public String why() {
    return why;
  }

  /**
   * Whether Thriftstore refused the request or its reply for its size, so that less may succeed.
   */
  public boolean isOverLimit() {
    return overLimit;
  }

  @Override
  public String getMessage() {
    return why.isEmpty() ? fault.exceptionName() : fault.exceptionName() + ": " + why;
  }
}
