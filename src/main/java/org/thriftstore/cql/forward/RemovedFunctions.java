package org.thriftstore.cql.forward;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Calls the successors of the time functions that Cassandra 5 has removed, under the old names. */
final class RemovedFunctions {
  static final int FIRST_RELEASE_WITHOUT = 5;

  private static final ImmutableMap<String, String> SUCCESSORS =
      ImmutableMap.of("dateOf", "to_timestamp", "unixTimestampOf", "to_unix_timestamp");
  private static final Pattern MENTION =
      Pattern.compile(String.join("|", SUCCESSORS.keySet()), Pattern.CASE_INSENSITIVE);

  private RemovedFunctions() {}

  static boolean mayBeIn(String cql) {
    return MENTION.matcher(cql).find();
  }

  static String rewrite(String cql) {
    StatementScanner words = new StatementScanner(cql);
    while (!words.atEnd()) {
      String old =
          SUCCESSORS.keySet().stream()
              .filter(words.peek()::equalsIgnoreCase)
              .findAny()
              .orElse(null);
      if (old == null || !words.isFollowedBy('(')) {
        words.advance();
      } else {
        words.replace(requireNonNull(SUCCESSORS.get(old)));
      }
    }
    return words.copy();
  }

  /** The name that a result's column had in the Thrift era. */
  static String oldName(String column) {
    String name = column;
    for (Map.Entry<String, String> function : SUCCESSORS.entrySet()) {
      name = name.replace("system." + function.getValue() + "(", function.getKey() + "(");
    }
    return name;
  }
}
