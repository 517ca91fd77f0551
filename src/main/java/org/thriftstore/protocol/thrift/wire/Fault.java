package org.thriftstore.protocol.thrift.wire;

/** The exceptions that a reply can hold. */
public enum Fault {
  INVALID_REQUEST("InvalidRequestException", true),
  NOT_FOUND("NotFoundException", false),
  UNAVAILABLE("UnavailableException", false),
  TIMED_OUT("TimedOutException", false),
  AUTHENTICATION("AuthenticationException", true),
  AUTHORIZATION("AuthorizationException", true),
  SCHEMA_DISAGREEMENT("SchemaDisagreementException", false),
  /** Thrift's own exception, which any call may give without declaring it. */
  APPLICATION("TApplicationException", true);

  private final String exceptionName;
  private final boolean hasMessage;

  Fault(String exceptionName, boolean hasMessage) {
    this.exceptionName = exceptionName;
    this.hasMessage = hasMessage;
  }

  public String exceptionName() {
    return exceptionName;
  }

  /** Whether it carries a message, which is then its field 1. */
  public boolean hasMessage() {
    return hasMessage;
  }
}
