package org.thriftstore.cql.syntax;

import org.thriftstore.model.RequestException;

/** The parts of CQL that are refused by name. */
public enum MissingFeature {
  FUNCTIONS("User-defined functions and aggregates are not supported"),
  VIEWS("Materialized views are not supported"),
  TRIGGERS("Triggers are not supported"),
  CUSTOM_INDEXES("Custom indexes are not supported"),
  ROLES(
      "Roles, users and grants are not supported in CQL unless the authenticator is PasswordAuthenticator."
          + " SimpleAuthenticator's are set in passwd.properties and access.properties");

  private final String message;

  MissingFeature(String message) {
    this.message = message;
  }

  public RequestException refusal() {
    return RequestException.invalid(message);
  }

  /** The refusal, after words that say what in the statement needs the feature. */
  public RequestException refusal(String cause) {
    return RequestException.invalid(cause + ". " + message);
  }
}
