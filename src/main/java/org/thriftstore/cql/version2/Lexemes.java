package org.thriftstore.cql.version2;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/** A reader's place in a statement. */
final class Lexemes {
  private static final int MAX_QUOTED_CHARACTERS = 60;

  private final String statement;
  private final List<Lexeme> all;
  private int index;

  Lexemes(String statement, CqlLimits limits, RequestMemory memory) {
    this.statement = statement;
    this.all = Lexer.read(statement, limits, memory);
  }

  int count() {
    return all.size();
  }

  Lexeme peek() {
    return peek(0);
  }

  /** The lexeme that is so many after the present one. */
  Lexeme peek(int distance) {
    return all.get(Math.min(index + distance, all.size() - 1));
  }

  Lexeme previous() {
    return all.get(index - 1);
  }

  boolean atEnd() {
    return peek().kind() == Lexeme.Kind.END;
  }

  Lexeme take() {
    Lexeme taken = peek();
    if (!atEnd()) {
      index++;
    }
    return taken;
  }

  /** Moves on if the present lexeme is one of these keywords or signs. */
  boolean accept(String... choices) {
    for (String choice : choices) {
      if (peek().is(choice)) {
        index++;
        return true;
      }
    }
    return false;
  }

  void expect(String... choices) {
    if (!accept(choices)) {
      throw unexpected(String.join(" or ", choices));
    }
  }

  /** One or more items, with that keyword or sign between them. */
  <T> List<T> separated(String separator, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(separator));
    return items;
  }

  long integer(long min, long max) {
    Long value = peek().kind() == Lexeme.Kind.INTEGER ? Longs.tryParse(peek().text()) : null;
    if (value == null || value < min || value > max) {
      throw unexpected("an integer from " + min + " to " + max);
    }
    index++;
    return value;
  }

  /** Whether another setting of a USING clause follows. The AND before it may be left out. */
  boolean acceptNextSetting() {
    return accept("AND") || peek().is("CONSISTENCY") || peek().is("TIMESTAMP") || peek().is("TTL");
  }

  Consistency level() {
    for (Consistency level : Consistency.values()) {
      if (!level.isSerial() && accept(level.name())) {
        return level;
      }
    }
    throw unexpected("a consistency level");
  }

  RequestException unexpected(String expected) {
    String found = Ascii.truncate(peek().text(), MAX_QUOTED_CHARACTERS, "...");
    return Lexer.error(
        statement, peek().start(), "mismatched input '" + found + "' expecting " + expected);
  }
}
