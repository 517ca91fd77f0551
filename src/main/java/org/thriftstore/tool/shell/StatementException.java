package org.thriftstore.tool.shell;

import org.thriftstore.model.OperatorException;

/** A statement cannot be run as it is written. */
final class StatementException extends OperatorException {
  private static final long serialVersionUID = 1;

  private final int linesDown;

  StatementException(String message) {
    this(message, 0);
  }

  StatementException(String message, int linesDown) {
    super(message);
    this.linesDown = linesDown;
  }

  /** How many lines below the statement's first the fault lies. */
  int linesDown() {
    return linesDown;
  }
}
