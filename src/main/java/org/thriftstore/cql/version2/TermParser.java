package org.thriftstore.cql.version2;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Set;

/** Reads the names and values of one statement, and numbers its markers. */
final class TermParser {
  /** Cassandra reserves more, such as the names of types, but only these would be ambiguous. */
  private static final Set<String> RESERVED =
      Set.of(
          ("add alter and apply batch begin count create delete drop first from in index insert"
                  + " into limit on primary reversed select set truncate update use using values"
                  + " where with")
              .split(" "));

  private final Lexemes in;
  private int markerCount;

  TermParser(Lexemes in) {
    this.in = in;
  }

  int markerCount() {
    return markerCount;
  }

  Cql2Term term() {
    return in.accept("?") ? new Cql2Term("?", markerCount++) : Cql2Term.of(text("a term"));
  }

  List<Cql2Term> terms() {
    return in.separated(",", this::term);
  }

  List<Cql2Term> termsInBrackets() {
    in.expect("(");
    List<Cql2Term> terms = terms();
    in.expect(")");
    return terms;
  }

  /** A constant, or a word that is not reserved. */
  String text(String expected) {
    Lexeme next = in.peek();
    boolean isFreeWord =
        next.kind() == Lexeme.Kind.WORD && !RESERVED.contains(Ascii.toLowerCase(next.text()));
    if (!isFreeWord && !next.isConstant()) {
      throw in.unexpected(expected);
    }
    return in.take().text();
  }

  Cql2Syntax.TableName tableName() {
    String first = text("a column family");
    return in.accept(".")
        ? new Cql2Syntax.TableName(first, text("a column family"))
        : new Cql2Syntax.TableName(null, first);
  }
}
