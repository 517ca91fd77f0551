package org.thriftstore.cql.syntax;

/** How a relation or condition tests a column. */
public enum Operator {
  EQUAL("="),
  NOT_EQUAL("!="),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  IN("IN"),
  CONTAINS("CONTAINS"),
  CONTAINS_KEY("CONTAINS KEY"),
  /** {@code m[k] = v}, whose operand is a tuple of the key and the value. */
  CONTAINS_ENTRY("CONTAINS ENTRY");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public boolean isLowerBound() {
    return this == GREATER || this == AT_LEAST;
  }

  public boolean isUpperBound() {
    return this == LESS || this == AT_MOST;
  }

  public boolean isBound() {
    return isLowerBound() || isUpperBound();
  }

  public boolean isContains() {
    return this == CONTAINS || this == CONTAINS_KEY || this == CONTAINS_ENTRY;
  }

  /** Whether a stored value passes, given the sign of its comparison with one operand. */
  public boolean accepts(int comparison) {
    return switch (this) {
      case EQUAL, IN, CONTAINS, CONTAINS_KEY, CONTAINS_ENTRY -> comparison == 0;
      case NOT_EQUAL -> comparison != 0;
      case LESS -> comparison < 0;
      case AT_MOST -> comparison <= 0;
      case GREATER -> comparison > 0;
      case AT_LEAST -> comparison >= 0;
    };
  }

  @Override
  public String toString() {
    return symbol;
  }
}
