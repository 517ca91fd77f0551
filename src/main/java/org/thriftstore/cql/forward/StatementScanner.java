package org.thriftstore.cql.forward;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlNames;

/**
 * Steps through a statement in any version of CQL, and copies it as it goes. The copy has no
 * comments and only one kind of string, so the cluster cannot find a name where this found none.
 */
final class StatementScanner {
  /** The reserved words that come before a table's name in reads and writes. */
  static final Pattern BEFORE_TABLE = Pattern.compile("from|into|update");

  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
  private static final CharMatcher IN_WORD = LETTER.or(DIGIT).or(CharMatcher.is('_'));
  private static final CharMatcher IN_NUMBER = IN_WORD.or(CharMatcher.anyOf(".µ"));
  private static final CharMatcher BLANK = CharMatcher.anyOf(" \t\r\n");
  private static final CharMatcher SIGN = CharMatcher.anyOf("()[]{}<>=!,.:;?*+-/%");

  private final String text;
  private final StringBuilder copy;
  private int position;

  /** The present token as it will be copied, which is empty at the end. */
  private String token = "";

  StatementScanner(String text) {
    this.text = text;
    this.copy = new StringBuilder(text.length() + 32);
    advance();
  }

  boolean atEnd() {
    return token.isEmpty();
  }

  /** The present keyword in lower case or the present sign; anything else matches neither. */
  String peek() {
    return atEnd() || LETTER.matches(token.charAt(0)) ? Ascii.toLowerCase(token) : token;
  }

  /** Whether this sign comes after the present token, with at most blanks between. */
  boolean isFollowedBy(char sign) {
    int next = endOfRun(BLANK);
    return next < text.length() && text.charAt(next) == sign;
  }

  /** Copies the present token and moves on. */
  void advance() {
    replace(token);
  }

  /** Moves on if the present token is this keyword or sign. */
  boolean accept(String word) {
    boolean found = peek().equals(word);
    if (found) {
      advance();
    }
    return found;
  }

  /** The present token as a name, or null if it is none. */
  @Nullable String peekName() {
    if (token.startsWith("\"")) {
      return token.substring(1, token.length() - 1).replace("\"\"", "\"");
    }
    return !atEnd() && LETTER.matches(token.charAt(0)) ? peek() : null;
  }

  /** Copies other text in place of the present token, and moves on. */
  void replace(String replacement) {
    copy.append(replacement);
    skipBlanksAndComments();
    token = position == text.length() ? "" : readToken();
  }

  /** Moves on without copying the present token, and returns it. */
  String take() {
    String taken = token;
    replace("");
    return taken;
  }

  /** Adds text to the copy, before the present token. */
  void insert(String addition) {
    copy.append(addition);
  }

  /** What has been copied. */
  String copy() {
    return copy.toString();
  }

  RequestException unexpected(String expected) {
    return error("expected " + expected);
  }

  private void skipBlanksAndComments() {
    while (position < text.length()) {
      if (BLANK.matches(text.charAt(position))) {
        copy.append(text.charAt(position++));
      } else if (text.startsWith("--", position) || text.startsWith("//", position)) {
        position = endOfRun(CharMatcher.noneOf("\r\n"));
      } else if (text.startsWith("/*", position)) {
        position = after("*/", position + 2, "comment");
        copy.append(' ');
      } else {
        return;
      }
    }
  }

  private String readToken() {
    int start = position;
    char first = text.charAt(start);
    if (text.startsWith("$$", start)) {
      position = after("$$", start + 2, "string");
      return " " + CqlNames.literal(text.substring(start + 2, position - 2)) + " ";
    }
    if (first == '\'' || first == '"') {
      do {
        position = after(String.valueOf(first), position + 1, "quotation");
      } while (position < text.length() && text.charAt(position) == first);
    } else if (SIGN.matches(first)) {
      position++;
    } else if (LETTER.or(DIGIT).matches(first)) {
      position = endOfRun(DIGIT.matches(first) ? IN_NUMBER : IN_WORD);
      checkHidesNoKeyword(start);
    } else {
      throw error("unexpected character");
    }
    return text.substring(start, position);
  }

  /** The cluster needs no blank between a number, UUID or duration and the keyword after it. */
  private void checkHidesNoKeyword(int start) {
    boolean mayBeConstant =
        DIGIT.matches(text.charAt(start)) || (start > 0 && text.charAt(start - 1) == '-');
    if (mayBeConstant
        && BEFORE_TABLE.matcher(Ascii.toLowerCase(text.substring(start, position))).find()) {
      throw error("a blank is needed within or before this word");
    }
  }

  private int endOfRun(CharMatcher characters) {
    int end = characters.negate().indexIn(text, position);
    return end < 0 ? text.length() : end;
  }

  private int after(String closing, int from, String what) {
    int found = text.indexOf(closing, from);
    if (found < 0) {
      throw error("a " + what + " is not closed");
    }
    return found + closing.length();
  }

  private RequestException error(String problem) {
    String before = text.substring(0, position);
    int line = CharMatcher.is('\n').countIn(before) + 1;
    int column = position - before.lastIndexOf('\n') - 1;
    return new RequestException(
        RequestException.Kind.SYNTAX, "line %s:%s %s".formatted(line, column, problem));
  }
}
