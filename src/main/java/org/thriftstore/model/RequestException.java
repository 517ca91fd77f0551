package org.thriftstore.model;

import org.jspecify.annotations.Nullable;

/** A request that was refused or failed. Each protocol maps its kind to an error of its own. */
public class RequestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, as far as a client can act on it. */
  public enum Kind {
    /** The request is wrong, and nothing was changed. */
    INVALID,
    /** The request or its reply is too large, and nothing was changed. Less may succeed. */
    OVER_LIMIT,
    /** The statement does not parse. */
    SYNTAX,
    /** A keyspace or table definition is wrong. */
    CONFIGURATION,
    /** See {@link AlreadyExistsException}. */
    ALREADY_EXISTS,
    /** The login failed. */
    BAD_CREDENTIALS,
    /** The user has not logged in, or may not do this. */
    UNAUTHORIZED,
    /** The request cannot be served now, and nothing was changed. */
    UNAVAILABLE,
    /** The request did not finish, so a write may or may not have been applied. */
    OUTCOME_UNKNOWN,
    /** Stored data is damaged. The message names the file. */
    DAMAGED
  }

  private final Kind kind;
  private @Nullable String summary;

  public RequestException(Kind kind, String message) {
    this(kind, message, null);
  }

  public RequestException(Kind kind, String message, @Nullable Throwable cause) {
    // These are answers, not bugs, so a stack trace would only cost time.
    super(message, cause, true, false);
    this.kind = kind;
  }

  public static RequestException invalid(String message) {
    return new RequestException(Kind.INVALID, message);
  }

  /** For a message that holds no key, column or value, and so can be its own {@link #summary}. */
  public static RequestException plainlyInvalid(String message) {
    return invalid(message).summarizedAs(message);
  }

  public static RequestException overLimit(String message) {
    return new RequestException(Kind.OVER_LIMIT, message);
  }

  /** Gives it a {@link #summary} that says more than its kind does. */
  public RequestException summarizedAs(String words) {
    summary = words;
    return this;
  }

  /** The cause in words that hold no key, column or value, which an operator may be shown. */
  public String summary() {
    if (summary != null) {
      return summary;
    }
    return switch (kind) {
      case INVALID -> "The request is invalid, and its client was told why";
      case SYNTAX -> "The statement does not parse";
      case CONFIGURATION -> "The definition is invalid, and its client was told why";
      default -> getMessage();
    };
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
