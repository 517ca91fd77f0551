package org.thriftstore.cql.version2;

import org.jspecify.annotations.Nullable;

/**
 * A parsed statement. It holds nothing of a session or a schema, so anyone may run it at any time.
 */
public final class Cql2Statement {
  private final String text;
  private final Cql2Syntax syntax;
  private final int markerCount;
  private final int lexemeCount;

  Cql2Statement(String text, Cql2Syntax syntax, int markerCount, int lexemeCount) {
    this.text = text;
    this.syntax = syntax;
    this.markerCount = markerCount;
    this.lexemeCount = lexemeCount;
  }

  Cql2Syntax syntax() {
    return syntax;
  }

  public int markerCount() {
    return markerCount;
  }

  /** About how much memory it keeps. */
  public long heapBytes() {
    return 4L * text.length() + (long) Lexer.BYTES_PER_LEXEME * lexemeCount;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cql2Statement that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
