package org.thriftstore.tool.shell;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts lines into statements at the semicolons that are outside quotes, comments and batches. */
final class StatementSplitter {
  static final int MAX_STATEMENT_CHARACTERS = 32 << 20;

  private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
  private static final Pattern BATCH_START = Pattern.compile("begin\\s", CASE_INSENSITIVE);
  private static final Pattern BATCH_END =
      Pattern.compile("\\bapply\\s+batch\\s*$", CASE_INSENSITIVE);

  /** The commands of cqlsh that end with their line. */
  private static final Pattern ONE_LINE =
      Pattern.compile("(consistency|serial|source|paging|expand|tracing)\\b", CASE_INSENSITIVE);

  private static final Pattern WITH_CQL_STRINGS =
      Pattern.compile("(copy|source)\\b", CASE_INSENSITIVE);
  private static final char NO_QUOTE = 0;

  private final StringBuilder text = new StringBuilder();
  private int lineNumber;
  private int firstLine;
  private int openedOnLine;
  private int lastSemicolon;
  private char quote = NO_QUOTE;
  private boolean inComment;

  /** Decided at the first quote, since only cassandra-cli escapes with a backslash. */
  private @Nullable Boolean isCql;

  /** Takes the next line, and returns the statements that end on it. */
  List<ShellStatement> add(String line) {
    lineNumber++;
    List<ShellStatement> complete = new ArrayList<>();
    int position = 0;
    while (position < line.length()) {
      if (inComment) {
        position = skipComment(line, position);
      } else if (quote != NO_QUOTE) {
        position = readQuoted(line, position);
      } else {
        position = readPlain(line, position, complete);
      }
    }
    if (quote == NO_QUOTE && ONE_LINE.matcher(text).lookingAt()) {
      take().ifPresent(complete::add);
    }
    if (!text.isEmpty()) {
      text.append('\n');
    }
    if (text.length() > MAX_STATEMENT_CHARACTERS) {
      throw new StatementException(
          "The statement is over the limit of " + MAX_STATEMENT_CHARACTERS + " characters");
    }
    return complete;
  }

  /** Counts a line that a statement took as its data. */
  void skipLine() {
    lineNumber++;
  }

  /** Ends the input, and returns a last statement that has no semicolon. */
  Optional<ShellStatement> finish() {
    if (inComment || quote != NO_QUOTE) {
      throw new StatementException(
          "A " + (inComment ? "comment" : "quote") + " is never closed",
          openedOnLine - firstLine());
    }
    return take();
  }

  /** Whether a statement or comment has begun and not ended. */
  boolean isPending() {
    return inComment || !text.isEmpty();
  }

  /** The line on which the pending statement starts. */
  int firstLine() {
    return text.isEmpty() ? lineNumber : firstLine;
  }

  private int skipComment(String line, int position) {
    int end = line.indexOf("*/", position);
    inComment = end < 0;
    return inComment ? line.length() : end + 2;
  }

  private int readQuoted(String line, int position) {
    char next = line.charAt(position);
    boolean escapes = next == '\\' && Boolean.FALSE.equals(isCql);
    int end = Math.min(position + (escapes ? 2 : 1), line.length());
    text.append(line, position, end);
    if (next == quote) {
      quote = NO_QUOTE;
    }
    return end;
  }

  private int readPlain(String line, int position, List<ShellStatement> complete) {
    char next = line.charAt(position);
    if (next == '#' || line.startsWith("--", position) || line.startsWith("//", position)) {
      return line.length();
    }
    if (line.startsWith("/*", position)) {
      inComment = true;
      openedOnLine = lineNumber;
      append(' ');
      return position + 2;
    }
    if (next == ';' && !isInsideBatch()) {
      take().ifPresent(complete::add);
      return position + 1;
    }
    append(BLANK.matches(next) ? ' ' : next);
    if (next == ';') {
      lastSemicolon = text.length();
    } else if (next == '\'' || next == '"') {
      quote = next;
      openedOnLine = lineNumber;
      if (isCql == null) {
        isCql = ShellStatement.isCql(text) || WITH_CQL_STRINGS.matcher(text).lookingAt();
      }
    }
    return position + 1;
  }

  private void append(char next) {
    if (text.isEmpty()) {
      if (next == ' ') {
        return;
      }
      firstLine = lineNumber;
    }
    text.append(next);
  }

  private boolean isInsideBatch() {
    return BATCH_START.matcher(text).lookingAt()
        && !BATCH_END.matcher(text).region(lastSemicolon, text.length()).find();
  }

  private Optional<ShellStatement> take() {
    String taken = text.toString().strip();
    text.setLength(0);
    lastSemicolon = 0;
    isCql = null;
    return taken.isEmpty() ? Optional.empty() : Optional.of(new ShellStatement(taken, firstLine));
  }
}
