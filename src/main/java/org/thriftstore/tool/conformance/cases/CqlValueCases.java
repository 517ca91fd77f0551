package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import org.thriftstore.tool.conformance.Probe;

/** Static columns, and CQL's types and functions. */
final class CqlValueCases {
  private CqlValueCases() {}

  static void staticColumns(Cases cases) {
    cases.add(
        "a static column has one value for its partition, shown on each row",
        probe -> {
          ScratchTable table =
              updates(probe)
                  .run("INSERT INTO $t (user, id, email, body) VALUES ('ann', 3, 'new', 'c')");
          expect(
              "1,new | 2,new | 3,new", table.rows("SELECT id, email FROM $t WHERE user = 'ann'"));
          expect(
              "3,new",
              table.rows("SELECT id, email FROM $t WHERE user = 'ann' ORDER BY id DESC LIMIT 1"));
        });
    cases.add(
        "a static column is written by partition key alone, and others are not",
        probe -> {
          ScratchTable table = updates(probe).run("UPDATE $t SET email = 'new' WHERE user = 'ann'");
          expect("new,a | new,b", table.rows("SELECT email, body FROM $t WHERE user = 'ann'"));
          table.refuses("UPDATE $t SET email = 'x', body = 'x' WHERE user = 'ann'");
        });
    cases.add(
        "a partition with only static values is one row with nulls",
        probe -> {
          ScratchTable table = updates(probe);
          expect(
              "bob,null,bob@example.org,null", table.rows("SELECT * FROM $t WHERE user = 'bob'"));
          expect("3", table.rows("SELECT count(*) FROM $t"));
        });
    cases.add(
        "DISTINCT gives one row for each partition, of its key and static columns",
        probe -> {
          ScratchTable table = updates(probe);
          expect(
              "ann,ann@example.org | bob,bob@example.org",
              table.sortedRows("SELECT DISTINCT user, email FROM $t"));
          table.refuses("SELECT DISTINCT user, body FROM $t");
        });
    cases.add(
        "a static value outlives the rows, but not the partition",
        probe -> {
          ScratchTable table =
              updates(probe)
                  .run(
                      "DELETE FROM $t WHERE user = 'ann' AND id = 1",
                      "DELETE FROM $t WHERE user = 'ann' AND id = 2",
                      "DELETE FROM $t WHERE user = 'bob'");
          expect("ann,null,ann@example.org,null", table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "a static column can be deleted alone",
        probe -> {
          ScratchTable table = updates(probe).run("DELETE email FROM $t WHERE user = 'ann'");
          expect("null,a | null,b", table.rows("SELECT email, body FROM $t WHERE user = 'ann'"));
        });
    cases.add(
        "a static column can be added, and be the condition of a write",
        probe -> {
          ScratchTable table = updates(probe);
          table.changeSchema("ALTER TABLE $t ADD plan int STATIC");
          expect("true", table.rows("UPDATE $t SET plan = 1 WHERE user = 'ann' IF plan = null"));
          expect("false,1", table.rows("UPDATE $t SET plan = 2 WHERE user = 'ann' IF plan = 7"));
        });
    cases.add(
        "a static column needs a clustering column, no compact storage, and to be no key",
        probe -> {
          expectRefusal(
              "at least one clustering column",
              () -> ScratchTable.create(probe, "(k int PRIMARY KEY, s int STATIC)"));
          expectRefusal(
              "not supported in COMPACT STORAGE",
              () ->
                  ScratchTable.create(
                      probe,
                      "(k int, c int, s int STATIC, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE"));
          expectRefusal(
              "cannot be part of the PRIMARY KEY",
              () -> ScratchTable.create(probe, "(k int, c int STATIC, PRIMARY KEY (k, c))"));
        });
  }

  static void values(Cases cases) {
    cases.add(
        "each scalar type reads back its literal",
        probe -> {
          String uuid = "00000000-0000-4000-8000-000000000001";
          ScratchTable table =
              ScratchTable.create(
                      probe,
                      "(k int PRIMARY KEY, a ascii, b bigint, c blob, d boolean, e decimal, f double, g float, h inet, i uuid, j varint)")
                  .run(
                      "INSERT INTO $t (k, a, b, c, d, e, f, g, h, i, j) VALUES (1, 'x', -5000000000, 0x00ff, true, 1.50, -1.5e3, 0.25, '10.0.0.1', "
                          + uuid
                          + ", 123456789012345678901)");
          expect(
              "1,x,-5000000000,00ff,true,1.50,-1500.0,0.25,10.0.0.1,"
                  + uuid
                  + ",123456789012345678901",
              table.rows("SELECT * FROM $t"));
        });
    cases.add(
        "a timestamp is a date or a count of milliseconds",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(k int, at timestamp, PRIMARY KEY (k, at))")
                  .run(
                      "INSERT INTO $t (k, at) VALUES (1, '1970-01-01 01:00:02+0100')",
                      "INSERT INTO $t (k, at) VALUES (1, 1000)");
          expect("1000 | 2000", table.rows("SELECT blobAsBigint(timestampAsBlob(at)) FROM $t"));
        });
    cases.add(
        "timeuuid functions select a span of time",
        probe -> {
          ScratchTable table =
              ScratchTable.create(probe, "(k int, id timeuuid, PRIMARY KEY (k, id))")
                  .run(
                      "INSERT INTO $t (k, id) VALUES (1, now())",
                      "INSERT INTO $t (k, id) VALUES (1, minTimeuuid(5000))");
          expect(
              "1",
              table.rows("SELECT count(*) FROM $t WHERE k = 1 AND id > maxTimeuuid('2001-01-01')"));
          expect(
              "1",
              table.rows(
                  "SELECT count(*) FROM $t WHERE k = 1 AND id >= minTimeuuid(5000) AND id <= maxTimeuuid(5000)"));
          expect("5000", table.rows("SELECT unixTimestampOf(id) FROM $t LIMIT 1"));
        });
    cases.add(
        "a set is sorted, has no repeats, and is null when empty",
        probe -> {
          ScratchTable table = holding(probe, "set<text>", "{'c', 'a', 'c'}");
          expect("[a b c]", after(table, "v = v + {'b'}"));
          expect("[b]", after(table, "v = v - {'a', 'c'}"));
          expect("null", after(table, "v = {}"));
        });
    cases.add(
        "a list keeps its order, and is changed at its ends or by position",
        probe -> {
          ScratchTable table = holding(probe, "list<int>", "[5, 3]");
          expect("[5 3 5]", after(table, "v = v + [5]"));
          expect("[9 5 3 5]", after(table, "v = [9] + v"));
          expect("[9 5 4 5]", after(table, "v[2] = 4"));
          expect("[9 4]", after(table, "v = v - [5]"));
          table.refuses("UPDATE $t SET v[7] = 1 WHERE k = 1");
        });
    cases.add(
        "a map is changed by key, or replaced whole",
        probe -> {
          ScratchTable table = holding(probe, "map<text, int>", "{'b': 2, 'a': 1}");
          expect("[a:1 b:5]", after(table, "v['b'] = 5"));
          expect(
              "[b:5 c:3]",
              after(table.run("DELETE v['a'] FROM $t WHERE k = 1"), "v = v + {'c': 3}"));
          expect("[z:0]", after(table, "v = {'z': 0}"));
        });
    cases.add(
        "a counter is added to, and never set",
        probe -> {
          ScratchTable table = ScratchTable.create(probe, "(k int PRIMARY KEY, v counter)");
          expect("5", after(table, "v = v + 5"));
          expect("3", after(table, "v = v - 2"));
          table.refuses("UPDATE $t SET v = 1 WHERE k = 1");
          table.refuses("INSERT INTO $t (k, v) VALUES (2, 1)");
        });
  }

  private static ScratchTable updates(Probe probe) {
    return ScratchTable.create(
            probe, "(user text, id int, email text STATIC, body text, PRIMARY KEY (user, id))")
        .run(
            "INSERT INTO $t (user, id, email, body) VALUES ('ann', 1, 'ann@example.org', 'a')",
            "INSERT INTO $t (user, id, body) VALUES ('ann', 2, 'b')",
            "INSERT INTO $t (user, email) VALUES ('bob', 'bob@example.org')");
  }

  private static ScratchTable holding(Probe probe, String type, String literal) {
    return ScratchTable.create(probe, "(k int PRIMARY KEY, v " + type + ")")
        .run("INSERT INTO $t (k, v) VALUES (1, " + literal + ")");
  }

  private static String after(ScratchTable table, String assignment) {
    return table.run("UPDATE $t SET " + assignment + " WHERE k = 1").rows("SELECT v FROM $t");
  }
}
