package org.thriftstore.cql.version2;

import com.google.common.base.Ascii;

/**
 * One word, value or sign of a statement.
 *
 * @param text without its quotes, if it had any
 * @param start where it begins in the statement
 * @param end where the next thing may begin
 */
record Lexeme(Kind kind, String text, int start, int end) {
  enum Kind {
    WORD,
    STRING,
    INTEGER,
    FLOAT,
    UUID,
    /** A name in double quotes, which only CQL3 has. */
    QUOTED_NAME,
    /** A sign, or anything else. */
    OTHER,
    END
  }

  /** Whether this is that keyword, in any case, or that sign. */
  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.OTHER) && Ascii.equalsIgnoreCase(text, expected);
  }

  boolean isConstant() {
    return kind == Kind.STRING || kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.UUID;
  }
}
