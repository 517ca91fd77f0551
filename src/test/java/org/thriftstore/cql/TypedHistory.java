package org.thriftstore.cql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Seeded statements over the types that came with Cassandra 2.1.3 and 2.2, in every role. */
final class TypedHistory {
  private static final String MARK = "frozen<mark>";
  private static final String PAIR = "frozen<tuple<tinyint, text>>";
  private static final String PATH = "frozen<list<smallint>>";
  private static final String GROUPS = "frozen<map<date, frozen<set<time>>>>";

  /** The types of a table's columns k, a, b and v. Cassandra refuses a tuple in a DESC column. */
  private record Shape(String table, String k, String a, String b, String v, String order) {
    String definition() {
      return ("CREATE TABLE %s (k %s, a %s, b %s, v %s, n smallint, members set<%4$s>, items list<%5$s>,"
              + " scores map<%3$s, %5$s>, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a %s)")
          .formatted(table, k, a, b, v, order);
    }
  }

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("small", "tinyint", "date", "time", "smallint", "DESC"),
          new Shape("fields", PAIR, MARK, PAIR, MARK, "ASC"),
          new Shape("whole", "frozen<set<tinyint>>", PATH, GROUPS, PATH, "DESC"));

  private final Random random;

  TypedHistory(long seed) {
    random = new Random(seed);
  }

  static List<String> schema() {
    List<String> schema = Lists.newArrayList("CREATE TYPE mark (n smallint, tags set<text>)");
    for (Shape shape : SHAPES) {
      schema.add(shape.definition());
      schema.add(
          "CREATE INDEX ON %s (%s)".formatted(shape.table, shape.v.equals(PATH) ? "full(v)" : "v"));
      schema.add("CREATE INDEX ON %s (members)".formatted(shape.table));
      schema.add("CREATE INDEX ON %s (entries(scores))".formatted(shape.table));
    }
    return schema;
  }

  String next() {
    Shape shape = SHAPES.get(random.nextInt(SHAPES.size()));
    String template = random.nextInt(5) < 2 ? query() : write(shape);
    return Pattern.compile("#(.)")
        .matcher(template)
        .replaceAll(
            hole ->
                switch (hole.group(1)) {
                  case "t" -> shape.table;
                  case "k" -> value(shape.k, false);
                  case "a" -> value(shape.a, false);
                  case "b" -> value(shape.b, false);
                  case "v" -> value(shape.v, false);
                  case "n" -> value("smallint", false);
                  case "K" -> value(shape.k, true);
                  case "A" -> value(shape.a, true);
                  case "B" -> value(shape.b, true);
                  case "V" -> value(shape.v, true);
                  default -> pick("<", "<=", ">", ">=");
                });
  }

  /** Cassandra fails to compare a missing frozen collection, or to take from a missing list. */
  private String write(Shape shape) {
    String condition =
        shape.v.equals(PATH)
            ? pick("v = null", "v != null")
            : pick("v = #v", "v #< #v", "v IN (#v, null)");
    String row = " WHERE k = #k AND a = #a AND b = #b";
    return pick(
        "INSERT INTO #t (k, a, b, v, n) VALUES (#k, #a, #b, #v, #n)",
        "INSERT INTO #t (k, a, b, v, members, items) VALUES (#k, #a, #b, #v, {#b, #b}, [#v, #v])",
        "INSERT INTO #t JSON '{\"k\": #K, \"a\": #A, \"b\": #B, \"v\": #V, \"items\": [#V]}'",
        "UPDATE #t SET v = fromJson('#V'), n = #n WHERE k IN (#k, #k) AND a = #a AND b = #b",
        "UPDATE #t SET members = members + {#b}, scores[#a] = #v" + row,
        "UPDATE #t SET members = members - {#b}, items = [#v] + items" + row,
        "UPDATE #t SET scores = {#a: #v}" + row,
        "UPDATE #t SET n = #n" + row + " IF " + condition,
        "DELETE " + pick("v", "scores[#a]", "members") + " FROM #t" + row,
        "DELETE FROM #t" + pick(row, row, " WHERE k = #k AND a = #a"));
  }

  /** A filter in Cassandra finds deleted members and keys, so only the list is filtered. */
  private String query() {
    String columns =
        pick("*", "JSON *", "k, a, b, toJson(v)", "count(*), count(v), sum(n), min(n), max(b)");
    String keys = pick("k = #k", "k IN (#k, #k)");
    String rows =
        pick(
            "a = #a",
            "a #< #a",
            "a = #a AND b #< #b",
            "a IN (#a, #a) AND b IN (#b, #b)",
            "a IN (#a, #a) AND b #< #b",
            "(a, b) #< (#a, #b)");
    return pick(
        "SELECT "
            + columns
            + " FROM #t"
            + pick("", " WHERE " + keys, " WHERE token(k) #< token(#k)"),
        "SELECT " + columns + " FROM #t WHERE " + keys + " AND " + rows,
        "SELECT k, a, b, v FROM #t WHERE k = #k AND "
            + rows
            + pick("", " ORDER BY a ASC", " ORDER BY a DESC")
            + " LIMIT 3",
        "SELECT "
            + columns
            + " FROM #t WHERE "
            + pick("v = #v", "members CONTAINS #b", "scores[#a] = #v"),
        "SELECT k, a, b FROM #t WHERE v = #v AND items CONTAINS #v ALLOW FILTERING");
  }

  /** A value as a literal, or as JSON. There are few enough of each type that they often meet. */
  private String value(String type, boolean json) {
    String quote = json ? "\"" : "'";
    return switch (type) {
      case "tinyint" -> pick("-128", "0", "1");
      case "smallint" -> pick("-300", "-1", "256");
      case "text" -> quote + pick("", "a") + quote;
      case "date" -> quote + pick("1969-12-31", "1970-01-01", "2016-02-29") + quote;
      case "time" -> quote + pick("00:00:00", "00:00:00.000000001", "23:59:59.5") + quote;
      case PAIR ->
          (json ? "[%s, %s]" : "(%s, %s)").formatted(orNull("tinyint", json), orNull("text", json));
      case MARK ->
          (json ? "{\"n\": %s, \"tags\": %s}" : "{n: %s, tags: %s}")
              .formatted(orNull("smallint", json), pick("null", some("text", json, json)));
      case PATH -> some("smallint", json, true);
      case GROUPS ->
          pick("{}", "{%s: %s}".formatted(value("date", json), some("time", json, json)));
      default -> some("tinyint", json, json);
    };
  }

  private String orNull(String type, boolean json) {
    return random.nextInt(4) == 0 ? "null" : value(type, json);
  }

  private String some(String type, boolean json, boolean squareBrackets) {
    String items =
        Stream.generate(() -> value(type, json)).limit(random.nextInt(3)).collect(joining(", "));
    return squareBrackets ? "[" + items + "]" : "{" + items + "}";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
