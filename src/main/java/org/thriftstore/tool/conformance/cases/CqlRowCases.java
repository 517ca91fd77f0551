package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;
import static org.thriftstore.tool.conformance.cases.Expect.expectTrue;

import java.util.List;
import org.thriftstore.tool.conformance.Probe;

/** Writing and selecting CQL rows. */
final class CqlRowCases {
  private static final String PAIRS = "(k int PRIMARY KEY, a text, b text)";
  private static final String CLUSTERED = "(k int, c int, d int, v text, PRIMARY KEY (k, c, d))";

  private CqlRowCases() {}

  static void writes(Cases cases) {
    cases.add(
        "INSERT and UPDATE both make or change a row",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run(
                      "INSERT INTO $t (k, a, b) VALUES (1, 'x', 'it''s')",
                      "INSERT INTO $t (k, a) VALUES (1, 'y')",
                      "UPDATE $t SET b = 'z' WHERE k = 2");
          expect("1,y,it's | 2,null,z", table.sortedRows("SELECT * FROM $t"));
        });
    cases.add(
        "an inserted row outlives its columns, and an updated one does not",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run(
                      "INSERT INTO $t (k, a) VALUES (1, 'x')",
                      "UPDATE $t SET a = 'x' WHERE k = 2",
                      "DELETE a FROM $t WHERE k = 1",
                      "UPDATE $t SET a = null WHERE k = 2");
          expect("1,null,null", table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "USING TIMESTAMP decides which write wins, and writetime reads it",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run(
                      "INSERT INTO $t (k, a) VALUES (1, 'new') USING TIMESTAMP 9",
                      "UPDATE $t USING TIMESTAMP 5 SET a = 'old', b = 'old' WHERE k = 1",
                      "DELETE FROM $t USING TIMESTAMP 7 WHERE k = 1");
          expect("new,9,null", table.rows("SELECT a, writetime(a), b FROM $t"));
        });
    cases.add(
        "a row written USING TTL expires, and ttl reads what is left",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run(
                      "INSERT INTO $t (k, a) VALUES (1, 'x') USING TTL 1",
                      "UPDATE $t USING TTL 1000 SET a = 'x' WHERE k = 2");
          String left = table.rows("SELECT ttl(a), ttl(b) FROM $t WHERE k = 2");
          expectTrue(left.matches("(9\\d\\d|1000),null"), "the times to live are " + left);
          expectSoon("2", () -> table.rows("SELECT k FROM $t"));
        });
    cases.add(
        "DELETE removes a row, the rows with a prefix, or a partition",
        probe -> {
          ScratchTable table =
              clusteredRows(probe)
                  .run(
                      "DELETE FROM $t WHERE k = 1 AND c = 2 AND d = 1",
                      "DELETE FROM $t WHERE k = 1 AND c = 1");
          expect("2,2 | 3,1", table.rows("SELECT c, d FROM $t WHERE k = 1"));
          expect("2", table.run("DELETE FROM $t WHERE k = 1").rows("SELECT k FROM $t"));
        });
    cases.add(
        "a write needs the whole primary key, and values of the right types",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, CLUSTERED);
          table.refuses("INSERT INTO $t (k, c, v) VALUES (1, 1, 'x')");
          table.refuses("UPDATE $t SET v = 'x' WHERE c = 1 AND d = 1");
          table.refuses("UPDATE $t SET d = 2 WHERE k = 1 AND c = 1 AND d = 1");
          table.refuses("INSERT INTO $t (k, c, d) VALUES (1, 1, 'one')");
        });
    cases.add(
        "a batch is applied at one timestamp, or not at all",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run(
                      "BEGIN BATCH USING TIMESTAMP 7 INSERT INTO $t (k, a) VALUES (1, 'x'); UPDATE $t SET a = 'y' WHERE k = 2; APPLY BATCH");
          table.refuses(
              "BEGIN BATCH DELETE FROM $t WHERE k = 1; UPDATE $t SET a = 5 WHERE k = 2; APPLY BATCH");
          expect("x,7 | y,7", table.sortedRows("SELECT a, writetime(a) FROM $t"));
        });
    cases.add(
        "IF NOT EXISTS writes once, and then shows the row in its way",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, PAIRS);
          expect("true", table.rows("INSERT INTO $t (k, a) VALUES (1, 'x') IF NOT EXISTS"));
          expect(
              "false,1,x,null", table.rows("INSERT INTO $t (k, a) VALUES (1, 'y') IF NOT EXISTS"));
        });
    cases.add(
        "IF conditions guard an UPDATE or a DELETE",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, PAIRS)
                  .run("INSERT INTO $t (k, a) VALUES (1, 'x') USING TIMESTAMP 1");
          expect("false,x", table.rows("UPDATE $t SET b = 'no' WHERE k = 1 IF a = 'y'"));
          expect("true", table.rows("UPDATE $t SET b = 'yes' WHERE k = 1 IF a = 'x' AND b = null"));
          expect("false", table.rows("DELETE FROM $t WHERE k = 2 IF EXISTS"));
          expect("1,x,yes", table.rows("SELECT * FROM $t"));
        });
  }

  static void selects(Cases cases) {
    cases.add(
        "rows come in clustering order, or its reverse, up to a LIMIT",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          expect("1,1 | 1,2 | 2,1 | 2,2 | 3,1", table.rows("SELECT c, d FROM $t WHERE k = 1"));
          expect(
              "3,1 | 2,2", table.rows("SELECT c, d FROM $t WHERE k = 1 ORDER BY c DESC LIMIT 2"));
          table.refuses("SELECT * FROM $t ORDER BY c DESC");
        });
    cases.add(
        "a range on a clustering column may be open or closed",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          expect("2,1 | 2,2", table.rows("SELECT c, d FROM $t WHERE k = 1 AND c > 1 AND c < 3"));
          expect("2,2", table.rows("SELECT c, d FROM $t WHERE k = 1 AND c = 2 AND d >= 2"));
          expect("2,2 | 3,1", table.rows("SELECT c, d FROM $t WHERE k = 1 AND (c, d) > (2, 1)"));
        });
    cases.add(
        "CLUSTERING ORDER reverses the rows, but not the meaning of a range",
        probe -> {
          ScratchTable table =
              ScratchTable.create(
                  probe, "(k int, c int, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC)");
          for (int c = 1; c <= 4; c++) {
            table.run("INSERT INTO $t (k, c) VALUES (1, " + c + ")");
          }
          expect("3 | 2", table.rows("SELECT c FROM $t WHERE k = 1 AND c > 1 AND c <= 3"));
          expect("1 | 2", table.rows("SELECT c FROM $t WHERE k = 1 ORDER BY c ASC LIMIT 2"));
        });
    cases.add(
        "IN selects partitions, or rows by their last clustering column",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          expect("1 | 2", table.rows("SELECT k FROM $t WHERE k IN (1, 2, 3) AND c = 1 AND d = 1"));
          expect("2", table.rows("SELECT d FROM $t WHERE k = 1 AND c = 1 AND d IN (2, 9)"));
        });
    cases.add(
        "COUNT counts rows, and DISTINCT lists partitions",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          expect("6", table.rows("SELECT count(*) FROM $t"));
          expect("1 | 2", table.sortedRows("SELECT DISTINCT k FROM $t"));
        });
    cases.add(
        "token pages through partitions in ring order",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(k text PRIMARY KEY)")
                  .run("INSERT INTO $t (k) VALUES ('a')", "INSERT INTO $t (k) VALUES ('b')");
          boolean aIsFirst = table.rows("SELECT k FROM $t LIMIT 1").equals("a");
          expect(aIsFirst ? "b" : "", table.rows("SELECT k FROM $t WHERE token(k) > token('a')"));
          expect(aIsFirst ? "" : "a", table.rows("SELECT k FROM $t WHERE token(k) > token('b')"));
        });
    cases.add(
        "a composite partition key is given whole",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(a text, b int, v text, PRIMARY KEY ((a, b)))")
                  .run(
                      "INSERT INTO $t (a, b, v) VALUES ('x', 1, 'one')",
                      "INSERT INTO $t (a, b, v) VALUES ('x', 2, 'two')");
          expect("x,2,two", table.rows("SELECT * FROM $t WHERE a = 'x' AND b = 2"));
          table.refuses("SELECT * FROM $t WHERE a = 'x'");
        });
    cases.add(
        "a restriction that skips a key column needs ALLOW FILTERING, or is refused",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          table.refuses("ALLOW FILTERING", "SELECT k FROM $t WHERE c = 3");
          expect("1", table.rows("SELECT k FROM $t WHERE c = 3 ALLOW FILTERING"));
          table.refuses("SELECT * FROM $t WHERE k = 1 AND d = 1");
        });
    cases.add(
        "an index finds rows by a value, including those written before it",
        probe -> {
          ScratchTable table = clusteredRows(probe);
          table.refuses("SELECT k FROM $t WHERE v = 'v22'");
          table.changeSchema("CREATE INDEX ON $t (v)");
          expectSoon("1,2,2", () -> table.rows("SELECT k, c, d FROM $t WHERE v = 'v22'"));
          table.run("UPDATE $t SET v = 'other' WHERE k = 1 AND c = 2 AND d = 2");
          expect("", table.rows("SELECT k FROM $t WHERE v = 'v22'"));
        });
    cases.add(
        "names are folded to lower case unless quoted, and may be aliased",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(K int PRIMARY KEY, \"Mixed\" text, Plain text)")
                  .run(
                      "insert into $t (k, \"Mixed\") /* a comment */ values (1, 'x'); -- another\n");
          expect("k,Mixed,other", table.columnNames("SELECT K, \"Mixed\", PLAIN AS other FROM $t"));
          table.refuses("SELECT mixed FROM $t");
        });
    cases.add(
        "a syntax error gives its line and column",
        probe -> new ScratchTable(probe, "unused").refuses("line 2:", "SELECT *\nFORM $t"));
  }

  private static ScratchTable clusteredRows(Probe probe) {
    ScratchTable table = ScratchTable.create(probe, CLUSTERED);
    for (String key : List.of("1,3,1", "1,1,2", "1,2,1", "2,1,1", "1,1,1", "1,2,2")) {
      String value = "v" + key.substring(2).replace(",", "");
      table.run("INSERT INTO $t (k, c, d, v) VALUES (" + key + ", '" + value + "')");
    }
    return table;
  }
}
