package org.thriftstore.cql;

import java.util.List;
import java.util.Random;

/** Seeded statements over tables of every layout, with few enough values that they often meet. */
final class RandomHistory {
  static final List<String> SCHEMA =
      List.of(
          table("rising", "a ASC, b ASC"),
          table("falling", "a DESC, b ASC"),
          "CREATE INDEX ON rising (v)",
          "CREATE INDEX ON rising (tags)",
          "CREATE TABLE dense (k int, a int, b int, v int, PRIMARY KEY (k, a, b))"
              + " WITH COMPACT STORAGE",
          "CREATE TABLE named (k int, a int, v int, PRIMARY KEY (k, a))"
              + " WITH COMPACT STORAGE AND CLUSTERING ORDER BY (a DESC)",
          "CREATE TABLE flat (k int PRIMARY KEY, v int, w int) WITH COMPACT STORAGE",
          "CREATE TABLE counts (k int, a int, n counter, total counter STATIC, PRIMARY KEY (k, a))");

  private static final int VALUES = 4;

  private final Random random;

  RandomHistory(long seed) {
    random = new Random(seed);
  }

  private static String table(String name, String order) {
    return ("CREATE TABLE %s (k int, a int, b int, s int STATIC, shared set<int> STATIC, v int,"
            + " w int, tags set<int>, items list<int>, scores map<int, int>,"
            + " PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (%s)")
        .formatted(name, order);
  }

  String next() {
    return random.nextInt(5) < 2 ? query() : write();
  }

  String write() {
    String table = pick("rising", "falling");
    return filled(
        switch (random.nextInt(10)) {
          case 0 -> compactWrite();
          case 1 -> batch(table);
          case 2 -> conditionalWrite(table);
          case 3 ->
              pick(
                  "UPDATE counts SET n = n + # WHERE k = # AND a = #",
                  "UPDATE counts SET total = total - # WHERE k IN (#, #)",
                  "DELETE items[#] FROM " + table + " WHERE k = # AND a = # AND b = #",
                  "UPDATE " + table + " SET items[0] = # WHERE k = # AND a = # AND b = #");
          default -> rowWrite(table);
        });
  }

  /** Cassandra 2.2 fails where a batch takes items from a list that is missing. */
  private String batch(String table) {
    String writes = rowWrite(table) + "; " + rowWrite(table);
    return "BEGIN BATCH " + writes.replace("items - [", "items + [") + " APPLY BATCH";
  }

  private String rowWrite(String table) {
    String row = " WHERE k = # AND a = # AND b = #";
    return switch (random.nextInt(12)) {
      case 0, 1, 2 ->
          "INSERT INTO "
              + table
              + " (k, a, b, v, w) VALUES (#, #, #, #, ?)"
              + pick("", " USING TTL 9999");
      case 3 ->
          "INSERT INTO "
              + table
              + " (k, a, b, s, tags, scores) VALUES (#, #, #, ?, {#, #}, {#: #})";
      case 4, 5, 6, 7 -> "UPDATE " + table + " SET " + assignment() + row;
      case 8 ->
          "UPDATE "
              + table
              + " SET "
              + pick("s = ?", "shared = shared + {#}", "shared = {}")
              + pick(" WHERE k = #", " WHERE k IN (#, #)");
      case 9 ->
          "DELETE "
              + pick("v", "v, w", "tags", "items", "scores[#]", "s, v")
              + " FROM "
              + table
              + row;
      default ->
          "DELETE FROM "
              + table
              + (random.nextInt(8) == 0
                  ? " WHERE k = #"
                  : pick(row, row, " WHERE k = # AND a = #"));
    };
  }

  private String assignment() {
    return pick(
        "v = ?",
        "w = #, s = #",
        "tags = tags + {#, #}",
        "tags = tags - {#}",
        "tags = {#}",
        "items = items + [#, #]",
        "items = [#, #] + items",
        "items = items - [#]",
        "items = [#]",
        "scores[#] = ?",
        "scores = scores + {#: #}",
        "scores = null");
  }

  private String conditionalWrite(String table) {
    String row = " WHERE k = # AND a = # AND b = #";
    String condition =
        pick(
            "EXISTS",
            "v = ?",
            "v != ? AND s = ?",
            "w >= #",
            "v IN (#, ?)",
            "tags = {#}",
            "items > [#]",
            "scores[#] = ?");
    return pick(
        "INSERT INTO " + table + " (k, a, b, v) VALUES (#, #, #, #) IF NOT EXISTS",
        "UPDATE " + table + " SET w = #" + row + " IF " + condition,
        "DELETE FROM " + table + row + " IF " + condition,
        "UPDATE " + table + " SET s = # WHERE k = # IF s = ?");
  }

  /** These give their own timestamps, so that old writes arrive late and some tie. */
  private String compactWrite() {
    String at = " USING TIMESTAMP " + random.nextInt(50);
    return pick(
        "INSERT INTO dense (k, a, b, v) VALUES (#, #, #, ?)" + at,
        "INSERT INTO dense (k, a, v) VALUES (#, #, #)" + at,
        "DELETE FROM dense" + at + " WHERE k = # AND a = #",
        "INSERT INTO named (k, a, v) VALUES (#, #, ?)" + at,
        "INSERT INTO named (k, a, v) VALUES (#, #, #)" + at,
        "UPDATE flat" + at + " SET v = ?, w = ? WHERE k = #");
  }

  /**
   * Keeps clear of three faults of Cassandra. A filtered or DISTINCT scan counts partitions that
   * give no row against its LIMIT. A filter takes a deleted value for a large number. And ORDER BY
   * over several keys fails on a partition that has only static values.
   */
  String query() {
    String table = pick("rising", "falling");
    String limit = random.nextInt(3) == 0 ? " LIMIT " + (1 + random.nextInt(5)) : "";
    String order = pick("", " ORDER BY a ASC", " ORDER BY a DESC");
    String keys = pick(" WHERE k = #", " WHERE k = #", " WHERE k IN (#, #, #)");
    String select = "SELECT " + pick("*", "k, a, b, v", "a, s, shared", "w") + " FROM " + table;
    return filled(
        switch (random.nextInt(9)) {
          case 0 -> select + pick("", " WHERE token(k) " + comparison() + " token(#)") + limit;
          case 1 -> select + " WHERE " + range() + " ALLOW FILTERING";
          case 2 ->
              "SELECT "
                  + pick("DISTINCT k", "DISTINCT k, s", "count(*)")
                  + " FROM "
                  + table
                  + pick("", keys + limit);
          case 3 ->
              "SELECT * FROM rising WHERE "
                  + pick("v = #", "tags CONTAINS #")
                  + pick("", " AND k = #", " AND w " + pick("=", "<", "<=") + " #", " AND a = #")
                  + limit
                  + " ALLOW FILTERING";
          case 4 ->
              pick(
                  "SELECT k, a, b, v, writetime(v) FROM dense"
                      + keys
                      + " AND "
                      + range()
                      + order
                      + limit,
                  "SELECT * FROM named" + keys + " AND a " + comparison() + " #" + order + limit,
                  "SELECT * FROM " + pick("dense", "named", "flat", "counts") + limit);
          case 5 -> select + pick(keys, " WHERE k = #" + order) + limit;
          default -> select + keys + " AND " + range() + order + limit;
        });
  }

  private String range() {
    return pick(
        "a = #",
        "a " + comparison() + " #",
        "a " + pick(">", ">=") + " # AND a " + pick("<", "<=") + " #",
        "a = # AND b " + comparison() + " #",
        "a = # AND b IN (#, #)",
        "a = # AND (b) " + comparison() + " (#)",
        "(a, b) IN ((#, #), (#, #))");
  }

  private String comparison() {
    return pick("<", "<=", ">", ">=");
  }

  /** Puts a number for each #, and a number or null for each ?. */
  private String filled(String template) {
    StringBuilder statement = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char character = template.charAt(i);
      if (character == '?' && random.nextInt(3) == 0) {
        statement.append("null");
      } else if (character == '?' || character == '#') {
        statement.append(random.nextInt(VALUES));
      } else {
        statement.append(character);
      }
    }
    return statement.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
