package org.thriftstore.cql.version2;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

/** Cuts a statement into lexemes, in one pass. */
final class Lexer {
  /** About what a lexeme takes in the list, and later in the statement. */
  static final int BYTES_PER_LEXEME = 128;

  private static final int LEXEMES_PER_PAYMENT = 128;
  private static final int UUID_CHARACTERS = 36;
  private static final int FIRST_DASH_OF_UUID = 8;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
  private static final CharMatcher IN_WORD = LETTER.or(DIGIT).or(CharMatcher.is('_')).precomputed();

  /** A statement that was read from a file may start with a byte order mark. */
  private static final CharMatcher BLANK = CharMatcher.anyOf(" \t\r\n\uFEFF");

  private static final CharMatcher IN_LINE = CharMatcher.noneOf("\r\n");

  private final String text;
  private int position;

  private Lexer(String text) {
    this.text = text;
  }

  /** The lexemes, of which the last is the end. */
  static List<Lexeme> read(String text, CqlLimits limits, RequestMemory memory) {
    Lexer lexer = new Lexer(text);
    List<Lexeme> lexemes = new ArrayList<>();
    for (lexer.skipBlanks(); lexer.position < text.length(); lexer.skipBlanks()) {
      if (lexemes.size() == limits.maxStatementTokens()) {
        throw lexer.error(
            "the statement is over the limit of " + limits.maxStatementTokens() + " tokens");
      }
      lexemes.add(lexer.next());
      if (lexemes.size() % LEXEMES_PER_PAYMENT == 0) {
        memory.take((long) LEXEMES_PER_PAYMENT * BYTES_PER_LEXEME);
      }
    }
    lexemes.add(new Lexeme(Lexeme.Kind.END, "<EOF>", text.length(), text.length()));
    return lexemes;
  }

  private void skipBlanks() {
    while (true) {
      skip(BLANK);
      if (text.startsWith("--", position) || text.startsWith("//", position)) {
        skip(IN_LINE);
      } else if (text.startsWith("/*", position)) {
        position = after("*/", position + 2, "comment");
      } else {
        return;
      }
    }
  }

  private Lexeme next() {
    int start = position;
    char first = text.charAt(start);
    if (first == '\'' || first == '"') {
      return quoted(String.valueOf(first));
    }
    Lexeme.Kind kind = Lexeme.Kind.OTHER;
    if (isAtUuid()) {
      position += UUID_CHARACTERS;
      kind = Lexeme.Kind.UUID;
    } else if (LETTER.matches(first)) {
      skip(IN_WORD);
      kind = Lexeme.Kind.WORD;
    } else if (has(DIGIT, first == '-' ? start + 1 : start)) {
      kind = number();
    } else if (text.startsWith("..", start)
        || text.startsWith("<=", start)
        || text.startsWith(">=", start)) {
      position += 2;
    } else {
      position = text.offsetByCodePoints(start, 1);
    }
    return new Lexeme(kind, text.substring(start, position), start, position);
  }

  private boolean isAtUuid() {
    return position + UUID_CHARACTERS <= text.length()
        && text.charAt(position + FIRST_DASH_OF_UUID) == '-'
        && UUID_TEXT.matcher(text).region(position, position + UUID_CHARACTERS).matches();
  }

  private Lexeme.Kind number() {
    position++;
    skip(DIGIT);
    boolean hasFraction = text.startsWith(".", position) && has(DIGIT, position + 1);
    if (hasFraction) {
      position++;
      skip(DIGIT);
    }
    // Later versions have constants such as 0xff and 1e9, which must stay whole.
    if (has(IN_WORD, position)) {
      skip(IN_WORD);
      return Lexeme.Kind.OTHER;
    }
    return hasFraction ? Lexeme.Kind.FLOAT : Lexeme.Kind.INTEGER;
  }

  private Lexeme quoted(String quote) {
    int start = position;
    do {
      position = after(quote, position + 1, "quote");
    } while (text.startsWith(quote, position));
    return new Lexeme(
        quote.equals("'") ? Lexeme.Kind.STRING : Lexeme.Kind.QUOTED_NAME,
        text.substring(start + 1, position - 1).replace(quote + quote, quote),
        start,
        position);
  }

  private boolean has(CharMatcher characters, int index) {
    return index < text.length() && characters.matches(text.charAt(index));
  }

  private void skip(CharMatcher characters) {
    while (has(characters, position)) {
      position++;
    }
  }

  private int after(String closing, int from, String what) {
    int found = text.indexOf(closing, from);
    if (found < 0) {
      throw error("this " + what + " is never closed");
    }
    return found + closing.length();
  }

  private RequestException error(String problem) {
    return error(text, position, problem);
  }

  /** As in Cassandra, lines count from 1 and columns from 0. */
  static RequestException error(String text, int position, String problem) {
    int line = CharMatcher.is('\n').countIn(text.substring(0, position)) + 1;
    int column = position - text.lastIndexOf('\n', position - 1) - 1;
    return new RequestException(
        RequestException.Kind.SYNTAX, "line " + line + ":" + column + " " + problem);
  }
}
