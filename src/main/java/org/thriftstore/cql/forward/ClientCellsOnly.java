package org.thriftstore.cql.forward;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Rewrites a SELECT on a table that a gateway made, so that the gateway's own cells play no part.
 * They may outlive a value or a whole row, and would then be listed and counted as a row of nulls.
 */
final class ClientCellsOnly {
  private static final Set<String> AFTER_WHERE =
      Set.of("group", "order", "per", "limit", "allow", ";");
  private static final Set<String> AFTER_ORDER = Set.of("limit", "allow", ";");

  private ClientCellsOnly() {}

  /** {@code columns} are those that {@code *} stands for: the key first, and the value last. */
  static String rewrite(String select, List<String> columns) {
    StatementScanner words = new StatementScanner(select);
    words.advance();
    words.accept("json");
    boolean distinct = words.peek().equals("distinct");
    if (distinct) {
      words.take();
    }
    boolean selectsAll = words.peek().equals("*");
    if (selectsAll) {
      words.replace(" " + String.join(", ", columns) + " ");
    }
    Set<String> selected = copyUntil(words, Set.of("from"));
    if (distinct
        && (selectsAll || !Collections.disjoint(selected, columns.subList(1, columns.size())))) {
      // The cluster refuses this, in its own words.
      return select;
    }
    copyUntil(words, Sets.union(AFTER_WHERE, Set.of("where")));
    String conjunction = words.peek().equals("where") ? " AND " : " WHERE ";
    String value = columns.get(columns.size() - 1);
    boolean filters = !copyUntil(words, AFTER_WHERE).contains(value);
    if (filters) {
      words.insert(conjunction + value + " >= 0x ");
    }
    copyUntil(words, distinct ? AFTER_ORDER : Set.of("allow", ";"));
    if (distinct) {
      words.insert(" PER PARTITION LIMIT 1 ");
      copyUntil(words, Set.of("allow", ";"));
    }
    if (filters && !words.peek().equals("allow")) {
      words.insert(" ALLOW FILTERING ");
    }
    copyUntil(words, Set.of());
    return words.copy();
  }

  /** Returns the names that it passed. */
  private static Set<String> copyUntil(StatementScanner words, Set<String> ends) {
    Set<String> names = new HashSet<>();
    while (!words.atEnd() && !ends.contains(words.peek())) {
      String name = words.peekName();
      if (name != null) {
        names.add(name);
      }
      words.advance();
    }
    return names;
  }
}
