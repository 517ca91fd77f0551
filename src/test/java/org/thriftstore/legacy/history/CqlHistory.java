package org.thriftstore.legacy.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ThriftClient;

/** The CQL3 tables of a {@link History}. In its statements, # is a number and ? may be null too. */
final class CqlHistory {
  private static final int MANY = 70;
  private static final String ROW = " WHERE k = # AND a = # AND b = '#'";

  private final Random random;
  private final PointRelease release;
  private final ThriftClient client;

  private final Map<String, Boolean> droppable =
      new TreeMap<>(Map.of("extra int", true, "more set<int>", true));

  CqlHistory(Random random, PointRelease release, ThriftClient client) {
    this.random = random;
    this.release = release;
    this.client = client;
  }

  List<String> names() {
    return release.isAtLeast("1.2")
        ? List.of("rising", "falling", "dense", "named", "flat", "counts", "broad")
        : List.of();
  }

  void create() {
    if (!release.isAtLeast("1.2")) {
      return;
    }
    String columns =
        "k int, a int, b text, extra int, more set<int>, note text, tags set<int>, items list<int>, scores map<int, text>, zone bigint"
            + ", \"été\" int, \"über\" set<int>"
            + since("2.0.6", ", s int STATIC, shared set<int> STATIC")
            + since("2.1", ", fixed frozen<pair>, both frozen<tuple<int, text>>")
            + since("3.6", ", loose pair")
            + ", PRIMARY KEY (k, a, b)";
    if (release.isAtLeast("2.1")) {
      execute("CREATE TYPE pair (x int, y text)");
    }
    create("rising", columns, "compression = {'sstable_compression': ''} AND gc_grace_seconds = 0");
    create("falling", columns, "CLUSTERING ORDER BY (a DESC, b ASC)");
    create("dense", "k int, a int, b text, v int, PRIMARY KEY (k, a, b)", "COMPACT STORAGE");
    create(
        "named",
        "k int, a int, v int, PRIMARY KEY (k, a)",
        "COMPACT STORAGE AND CLUSTERING ORDER BY (a DESC)");
    create("flat", "k int PRIMARY KEY, v int, w text", "COMPACT STORAGE");
    create("counts", "k int, a int, n counter, m counter, PRIMARY KEY (k, a)", "comment = ''");
    String many =
        IntStream.range(0, MANY).mapToObj(i -> "c" + i + " int").collect(Collectors.joining(", "));
    create(
        "broad",
        "k int, j text, "
            + many
            + ", yes boolean, part float, exact double, day timestamp, id uuid, big varint, PRIMARY KEY ((k, j))",
        "comment = ''");
  }

  void write(boolean ending) {
    String table = pick("rising", "falling");
    String at = " USING TIMESTAMP " + random.nextInt(50);
    int key = random.nextInt(4);
    execute(
        switch (random.nextInt(12)) {
          case 0, 1 ->
              pick(
                  "INSERT INTO dense (k, a, b, v) VALUES (#, #, '#', ?)" + at,
                  "INSERT INTO dense (k, a, b, v) VALUES (#, #, '#', #)" + at,
                  "DELETE FROM dense" + at + pick(ROW, " WHERE k = # AND a = #"),
                  "INSERT INTO named (k, a, v) VALUES (#, #, #)" + at,
                  "DELETE FROM named"
                      + at
                      + " WHERE k = # AND a "
                      + (release.isAtLeast("3.0") ? pick("=", "<", ">=") : "=")
                      + " #",
                  "UPDATE flat" + at + " SET v = ?, w = '#' WHERE k = #");
          case 2 ->
              ending && key == 0
                  ? "DELETE " + pick("", "n") + " FROM counts WHERE k = 0 AND a = #"
                  : "UPDATE counts SET "
                      + pick("n = n + #", "m = m - #")
                      + " WHERE k = "
                      + key
                      + " AND a = #";
          case 3 -> broadWrite();
          case 4 ->
              "BEGIN UNLOGGED BATCH "
                  + rowWrite("rising")
                  + "; "
                  + rowWrite("falling")
                  + " APPLY BATCH";
          default -> rowWrite(table);
        });
  }

  void truncate(String table) {
    execute("TRUNCATE \"" + table + "\"");
  }

  void dropOrAddColumn() {
    if (release.isAtLeast("2.0")) {
      String column = pick(droppable.keySet().toArray(String[]::new));
      boolean present = droppable.put(column, !droppable.get(column));
      for (String table : List.of("rising", "falling")) {
        execute(
            "ALTER TABLE "
                + table
                + (present ? " DROP " + column.replaceFirst(" .*", "") : " ADD " + column));
      }
    }
  }

  List<String> answersOf(ThriftClient server, String table) {
    List<String> lines = new ArrayList<>(lines(query(server, "SELECT * FROM " + table)));
    if (table.equals("counts") && !release.isAtLeast("2.1")) {
      // Up to the first releases of 2.0, a row is listed after its counters are all deleted.
      lines.removeIf(line -> !line.contains("n=") && !line.contains("m="));
    }
    if (table.endsWith("ing")) {
      // 3.11 can miss a row whose marker has expired, if no column that was asked for is live.
      lines(query(server, "SELECT k, a, b, writetime(note), writetime(zone) FROM " + table))
          .stream()
          .filter(line -> line.contains("writetime"))
          .forEach(lines::add);
    }
    return lines;
  }

  private String rowWrite(String table) {
    List<String> assignments =
        new ArrayList<>(
            List.of(
                "zone = ?",
                "\"été\" = #, zone = #",
                "\"über\" = {#}, tags = tags + {#}",
                "note = null",
                "tags = tags + {#, #}",
                "tags = tags - {#}",
                "tags = {#}",
                "items = items + [#, #]",
                "items = [#] + items",
                "items = [#]",
                "scores[#] = '#'",
                "scores = null"));
    droppable.forEach(
        (column, present) ->
            assignments.add(
                !present
                    ? "zone = #"
                    : column.startsWith("extra") ? "extra = #" : "more = more + {#}"));
    if (release.isAtLeast("2.0.6")) {
      assignments.addAll(
          List.of("s = ?, zone = #", "shared = shared + {#}, zone = #", "shared = {#}, zone = ?"));
    }
    if (release.isAtLeast("2.1")) {
      assignments.addAll(List.of("fixed = {x: ?, y: '#'}", "both = (#, '#')"));
    }
    List<String> ranges = new ArrayList<>(List.of(ROW, ROW, ROW, " WHERE k = # AND a = #"));
    if (release.isAtLeast("3.6")) {
      assignments.addAll(List.of("loose = {x: #, y: '#'}", "loose.x = ?", "loose.y = '#'"));
    }
    if (release.isAtLeast("3.0")) {
      ranges.addAll(
          List.of(
              " WHERE k = # AND a > #",
              " WHERE k = # AND a <= #",
              " WHERE k = # AND a = # AND b >= '#' AND b < '3'"));
    }
    String ttl = pick("", "", "", " USING TTL 1", " USING TTL 99999");
    return switch (random.nextInt(16)) {
      case 0, 1, 2 ->
          "INSERT INTO "
              + table
              + " (k, a, b, note) VALUES (#, #, '#', '"
              + "#".repeat(random.nextInt(400))
              + "')"
              + ttl;
      case 3 ->
          "DELETE " + pick("note", "tags", "scores[#]", "items, zone") + " FROM " + table + ROW;
      case 4 ->
          "DELETE FROM "
              + table
              + (random.nextInt(12) == 0 ? " WHERE k = #" : pick(ranges.toArray(String[]::new)));
      default -> "UPDATE " + table + ttl + " SET " + pick(assignments.toArray(String[]::new)) + ROW;
    };
  }

  private String broadWrite() {
    double share = random.nextDouble();
    String some =
        IntStream.range(0, MANY)
            .filter(i -> random.nextDouble() < share)
            .mapToObj(i -> ", c" + i + " = ?")
            .collect(Collectors.joining());
    String typed =
        pick(
            "yes = true",
            "part = #.5",
            "exact = #.25",
            "day = 100#",
            "big = -#",
            "id = 0000000#-0000-4000-8000-000000000000");
    return "UPDATE broad SET " + typed + some + " WHERE k = # AND j = '#'";
  }

  private void create(String name, String columns, String options) {
    execute("CREATE TABLE " + name + " (" + columns + ") WITH " + options);
  }

  private void execute(String template) {
    StringBuilder statement = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char character = template.charAt(i);
      if (character == '?' && random.nextInt(3) == 0) {
        statement.append("null");
      } else {
        statement.append(
            character == '?' || character == '#' ? (char) ('0' + random.nextInt(4)) : character);
      }
    }
    query(client, statement.toString());
  }

  private static CqlResult query(ThriftClient server, String statement) {
    return server.call(
        new ModernCall.ExecuteCql3Query(
            Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
  }

  private static List<String> lines(CqlResult result) {
    List<String> lines = new ArrayList<>();
    for (CqlRow row : result.rows()) {
      Map<String, Object> values = new TreeMap<>();
      for (Column column : row.columns()) {
        String name = column.name().toUtf8();
        if (column.value() != null) {
          values.put(
              name,
              name.matches("über|more|tags|items|scores|shared")
                  ? partsOf(column.value())
                  : column.value());
        }
      }
      lines.add(values.toString());
    }
    return lines;
  }

  /** 3.x sends a collection with lengths of four bytes, and earlier releases with two. */
  private static List<Bytes> partsOf(Bytes collection) {
    int width = collection.unsignedShortAt(0) == 0 ? Integer.BYTES : Short.BYTES;
    List<Bytes> parts = new ArrayList<>();
    for (int at = width;
        at < collection.length();
        at += width + parts.get(parts.size() - 1).length()) {
      parts.add(
          collection.slice(
              at + width, at + width + collection.unsignedShortAt(at + width - Short.BYTES)));
    }
    return parts;
  }

  private String since(String first, String text) {
    return release.isAtLeast(first) ? text : "";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
