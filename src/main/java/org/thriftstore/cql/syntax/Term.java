package org.thriftstore.cql.syntax;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.CqlTypeName;

/** A value as a statement writes it. Each prints as error messages quote it. */
public sealed interface Term {
  /** A constant. The text of a string has lost its quotes. */
  record Literal(Kind kind, String text) implements Term {
    /** The ways to spell a constant. */
    public enum Kind {
      STRING,
      INTEGER,
      FLOAT,
      BOOLEAN,
      UUID,
      HEX
    }

    @Override
    public String toString() {
      return kind == Kind.STRING ? "'" + text + "'" : text;
    }
  }

  /** The word {@code null}. */
  record Null() implements Term {
    @Override
    public String toString() {
      return "null";
    }
  }

  /** A {@code ?} or {@code :name}. Markers are numbered from 0 in the order of the text. */
  record Marker(int index, @Nullable String name) implements Term {
    @Override
    public String toString() {
      return "?";
    }
  }

  /** {@code [a, b]}. */
  record ListLiteral(List<Term> items) implements Term {
    @Override
    public String toString() {
      return items.toString();
    }
  }

  /** {@code {a, b}}. Empty braces may also stand for a map. */
  record SetLiteral(List<Term> members) implements Term {
    @Override
    public String toString() {
      return "{" + Joiner.on(", ").join(members) + "}";
    }
  }

  /** {@code {a: b}}, with keys and values in turn. */
  record MapLiteral(List<Term> keysAndValues) implements Term {
    @Override
    public String toString() {
      StringJoiner entries = new StringJoiner(", ", "{", "}");
      for (int i = 0; i < keysAndValues.size(); i += 2) {
        entries.add(keysAndValues.get(i) + ":" + keysAndValues.get(i + 1));
      }
      return entries.toString();
    }
  }

  /** A call of a built-in function, named as it was written. */
  record Call(String function, List<Term> arguments) implements Term {
    @Override
    public String toString() {
      return function + "(" + Joiner.on(", ").join(arguments) + ")";
    }
  }

  /** {@code (type) term}. */
  record Cast(CqlTypeName type, Term term) implements Term {
    @Override
    public String toString() {
      return "(" + type + ")" + term;
    }
  }

  /**
   * {@code (a, b)}: a tuple, the values after IN, or those that several columns are compared with.
   */
  record Tuple(List<Term> items) implements Term {
    @Override
    public String toString() {
      return "(" + Joiner.on(", ").join(items) + ")";
    }
  }

  /** {@code {field: value}}. */
  record UserTypeLiteral(List<Name> fields, List<Term> values) implements Term {
    @Override
    public String toString() {
      return IntStream.range(0, fields.size())
          .mapToObj(i -> fields.get(i) + ":" + values.get(i))
          .collect(joining(", ", "{", "}"));
    }
  }
}
