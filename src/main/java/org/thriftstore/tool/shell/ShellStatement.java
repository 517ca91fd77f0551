package org.thriftstore.tool.shell;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.regex.Pattern.DOTALL;

import java.util.regex.Pattern;

/**
 * One statement, without its semicolon and with blanks in place of its comments.
 *
 * @param line where it starts, counting from 1
 */
record ShellStatement(String text, int line) {
  /** The two languages share some verbs, so this looks as far as the word that sets them apart. */
  private static final Pattern CQL =
      Pattern.compile(
          """
          (select | insert | delete | alter | begin | grant | revoke) \\b
          | update \\s+ (?! \\s | keyspace \\b | column \\s+ family \\b)
          | (create | drop) \\s+
            (table | columnfamily | schema | custom | type | user | role | function | aggregate
             | trigger | materialized | or | keyspace \\s+ (if \\s | ")) (\\b | (?<= [\\s"]))
          | (create | drop) \\s+ index \\s+ (?! \\s | on \\s+ [^(]* $)
          | create \\s+ keyspace \\s [^']* \\b (replication | strategy_class) \\s* =
          | truncate \\s+ ((table | columnfamily) \\s+ \\S | " | \\w+ \\.)
          """,
          CASE_INSENSITIVE | DOTALL | Pattern.COMMENTS);

  /** Whether a statement that starts with this text is CQL. */
  static boolean isCql(CharSequence start) {
    return CQL.matcher(start).lookingAt();
  }

  boolean isCql() {
    return isCql(text);
  }
}
