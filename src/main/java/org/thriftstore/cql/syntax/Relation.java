package org.thriftstore.cql.syntax;

import com.google.common.base.Joiner;
import java.util.List;

/**
 * One part of a WHERE clause.
 *
 * @param operand after IN, a marker or a tuple of the choices
 */
public record Relation(Subject subject, List<Name> columns, Operator operator, Term operand) {
  /** What stands on the left. */
  public enum Subject {
    /** {@code a}. */
    COLUMN,
    /** {@code (a, b)}. */
    COLUMNS,
    /** {@code token(a, b)}. */
    TOKEN
  }

  @Override
  public String toString() {
    String names = Joiner.on(", ").join(columns);
    if (operator == Operator.CONTAINS_ENTRY && operand instanceof Term.Tuple entry) {
      return names + "[" + entry.items().get(0) + "] = " + entry.items().get(1);
    }
    String left =
        switch (subject) {
          case COLUMN -> names;
          case COLUMNS -> "(" + names + ")";
          case TOKEN -> "token(" + names + ")";
        };
    return left + " " + operator + " " + operand;
  }
}
