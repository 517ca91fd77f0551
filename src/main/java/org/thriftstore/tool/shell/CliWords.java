package org.thriftstore.tool.shell;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a cassandra-cli statement from left to right. Keywords may be in any letter case. */
final class CliWords {
  private static final String ESCAPE_LETTERS = "btnfr";
  private static final String ESCAPED_CHARACTERS = "\b\t\n\f\r";
  private static final String CURLY_QUOTES = "‘’“”";

  private final String text;
  private int position;

  CliWords(String text) {
    this.text = text;
  }

  /** Passes these keywords or symbols, which blanks separate, if all of them come next. */
  boolean accept(String phrase) {
    int start = position;
    for (String expected : Splitter.on(' ').split(phrase)) {
      skipBlanks();
      int end = position + expected.length();
      if (!text.regionMatches(true, position, expected, 0, expected.length())
          || (isWordCharacter(end - 1) && isWordCharacter(end))) {
        position = start;
        return false;
      }
      position = end;
    }
    return true;
  }

  void expect(String phrase) {
    if (!accept(phrase)) {
      throw expected("'" + phrase + "'");
    }
  }

  /** Passes a character that must come next, even if it would start a word. */
  void skip(char symbol) {
    skipBlanks();
    if (!text.startsWith(String.valueOf(symbol), position)) {
      throw expected("'" + symbol + "'");
    }
    position++;
  }

  boolean isAt(String phrase) {
    int start = position;
    boolean found = accept(phrase);
    position = start;
    return found;
  }

  boolean isAtEnd() {
    skipBlanks();
    return position == text.length();
  }

  void expectEnd() {
    if (!isAtEnd()) {
      throw expected("';'");
    }
  }

  /** A bare word or a quoted string. {@code what} says in an error what was wanted. */
  String text(String what) {
    if (isAt("'") || isAt("\"")) {
      skipBlanks();
      return quoted();
    }
    skipBlanks();
    int start = position;
    while (isWordCharacter(position)) {
      position++;
    }
    if (position == start) {
      throw expected(what);
    }
    return text.substring(start, position);
  }

  /** All that is left, for a statement that has a grammar of its own. */
  String rest() {
    String rest = text.substring(position).strip();
    position = text.length();
    return rest;
  }

  /** The statement's last word or string. */
  String lastText(String what) {
    String last = text(what);
    expectEnd();
    return last;
  }

  long number(String what, long least, long greatest) {
    int start = position;
    Long number = Longs.tryParse(text(what));
    if (number == null || number < least || number > greatest) {
      position = start;
      throw expected(what + " from " + least + " to " + greatest);
    }
    return number;
  }

  /** The positive number after this keyword, or {@code otherwise} without the keyword. */
  int countAfter(String keyword, int otherwise) {
    return accept(keyword) ? (int) number("a number", 1, Integer.MAX_VALUE) : otherwise;
  }

  boolean truth(String attribute) {
    String written = text("true or false");
    if (!written.equalsIgnoreCase("true") && !written.equalsIgnoreCase("false")) {
      throw fault(attribute + " must be true or false");
    }
    return Boolean.parseBoolean(written);
  }

  /** Like {@link #text}, but a bare name takes its parameters: {@code ReversedType(LongType)}. */
  String typeName(String what) {
    String name = text(what);
    if (!isAt("(")) {
      return name;
    }
    skipBlanks();
    int start = position;
    int depth = 0;
    do {
      if (position == text.length()) {
        throw expected("')'");
      }
      char next = text.charAt(position++);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
    } while (depth > 0);
    return name + text.substring(start, position);
  }

  /** Reads {@code with name = value and ...} to the end, running {@code readValue} after each =. */
  void attributes(Consumer<String> readValue) {
    while (!isAtEnd()) {
      if (!accept("with") && !accept("and")) {
        throw expected("'with', 'and' or ';'");
      }
      String name = text("an attribute").toLowerCase(Locale.ROOT);
      expect("=");
      readValue.accept(name);
    }
  }

  Literal literal(String what) {
    String first = text(what);
    if (!accept("(")) {
      return new Literal(first, null);
    }
    String argument = isAt(")") ? "" : text("the argument of " + first + "()");
    expect(")");
    return new Literal(argument, first);
  }

  /** The literal of a following {@code [literal]}, if there is one. */
  @Nullable Literal subscript(String what) {
    if (!accept("[")) {
      return null;
    }
    Literal literal = literal(what);
    expect("]");
    return literal;
  }

  /** Reads {@code {name: value, ...}}, running {@code readValue} after each name's colon. */
  void entries(Consumer<String> readValue) {
    expect("{");
    while (!accept("}")) {
      String name = text("a name or '}'");
      expect(":");
      readValue.accept(name);
      if (!accept(",") && !isAt("}")) {
        throw expected("',' or '}'");
      }
    }
  }

  /** Reads options, written {@code {a: 1, b: 2}} or, before 1.1, {@code [{a: 1}, {b: 2}]}. */
  Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    Runnable readGroup = () -> entries(name -> options.put(name, text("the value of " + name)));
    if (isAt("[") || isAt("null")) {
      list(readGroup);
    } else {
      readGroup.run();
    }
    return options;
  }

  /** Reads a list in square brackets, or {@code null}. Scripts do leave out its commas. */
  void list(Runnable readItem) {
    if (accept("null")) {
      return;
    }
    expect("[");
    while (!accept("]")) {
      readItem.run();
      accept(",");
    }
  }

  /** A fault at the place that reading has reached. */
  StatementException fault(String message) {
    return new StatementException(
        message, (int) text.chars().limit(position).filter(next -> next == '\n').count());
  }

  /** Never quotes a string, which could be a password. */
  StatementException expected(String what) {
    if (isAtEnd()) {
      return fault("Expected " + what + ", but the statement ends");
    }
    int end = position + 1;
    while (isWordCharacter(position) && isWordCharacter(end)) {
      end++;
    }
    String found = text.substring(position, end);
    if (CURLY_QUOTES.contains(found)) {
      return fault("Expected " + what + ", but found the curly quote " + found + ": write '");
    }
    return fault(
        "Expected " + what + ", but found " + (found.equals("'") ? "a string" : "'" + found + "'"));
  }

  private String quoted() {
    char quote = text.charAt(position++);
    StringBuilder value = new StringBuilder();
    while (position < text.length()) {
      char next = text.charAt(position++);
      if (next == quote) {
        return value.toString();
      } else if (next == '\\' && position < text.length()) {
        value.append(escaped());
      } else if (next == '\n') {
        // cassandra-cli trimmed each line and joined the lines with a space.
        while (!value.isEmpty() && Character.isWhitespace(value.charAt(value.length() - 1))) {
          value.setLength(value.length() - 1);
        }
        value.append(' ');
        skipBlanks();
      } else {
        value.append(next);
      }
    }
    throw fault("A quote is never closed");
  }

  private char escaped() {
    char letter = text.charAt(position++);
    if (letter != 'u') {
      int known = ESCAPE_LETTERS.indexOf(letter);
      return known < 0 ? letter : ESCAPED_CHARACTERS.charAt(known);
    }
    int end = position + 4;
    if (end > text.length()
        || !text.substring(position, end).chars().allMatch(HexFormat::isHexDigit)) {
      throw fault("Expected four hexadecimal digits after \\u");
    }
    position = end;
    return (char) HexFormat.fromHexDigits(text, end - 4, end);
  }

  private void skipBlanks() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private boolean isWordCharacter(int index) {
    return index < text.length()
        && (Character.isLetterOrDigit(text.charAt(index))
            || "_-.".indexOf(text.charAt(index)) >= 0);
  }
}
