package org.thriftstore.tool.client;

import org.thriftstore.model.OperatorException;

/**
 * The server could not be reached or understood. The client is closed, and a write may have
 * happened.
 */
public class ConnectionException extends OperatorException {
  private static final long serialVersionUID = 1;

  ConnectionException(String message) {
    super(message);
  }

  ConnectionException(String message, Throwable cause) {
    super(message, cause);
  }
}
