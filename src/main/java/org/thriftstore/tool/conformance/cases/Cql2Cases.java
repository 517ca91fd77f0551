package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;

import java.util.List;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.SuiteTable;

/** CQL2, as in Cassandra 1.2. */
final class Cql2Cases {
  private static final String TEXT_KEY = "(KEY text PRIMARY KEY)";
  private static final String INSERT = "INSERT INTO $t (KEY, a, b, c) VALUES (k, 1, 2, 3)";
  private static final String SELECT = "SELECT a..z FROM $t WHERE KEY = k";

  private Cql2Cases() {}

  private static ScratchCql2Table filled(Probe probe) {
    return ScratchCql2Table.create(probe, TEXT_KEY).run(INSERT + " USING TIMESTAMP 10");
  }

  static void selects(Cases cases) {
    cases.add(
        "a star gives the key first, last when reversed, and not under FIRST",
        probe -> {
          ScratchCql2Table family = filled(probe);
          expect("k: KEY=k a=1 b=2 c=3", family.rows("SELECT * FROM $t WHERE KEY = k"));
          expect("k: c=3 b=2 a=1 KEY=k", family.rows("SELECT REVERSED * FROM $t WHERE KEY = k"));
          expect("k: a=1 b=2", family.rows("SELECT FIRST 2 * FROM $t WHERE KEY = k"));
        });
    cases.add(
        "a range of names includes its ends, and runs in the order of traversal",
        probe -> {
          ScratchCql2Table family = filled(probe);
          expect("k: b=2 c=3", family.rows("SELECT b..'' FROM $t WHERE KEY = k"));
          expect("k: b=2 a=1", family.rows("SELECT REVERSED b..a FROM $t WHERE KEY = k"));
          family.refuses("SELECT b..a FROM $t WHERE KEY = k");
        });
    cases.add(
        "named columns come as asked, without a value if the row lacks them",
        probe -> {
          ScratchCql2Table family = filled(probe);
          expect("k: c=3 x a=1", family.rows("SELECT c, x, a FROM $t WHERE KEY = k"));
          expect("never: | k:", family.rows("SELECT x FROM $t WHERE KEY IN (never, k)"));
        });
    cases.add(
        "COUNT counts rows, up to LIMIT",
        probe -> {
          ScratchCql2Table family = filled(probe).run("UPDATE $t SET a = 1 WHERE KEY IN (l, m)");
          expect("count: count=3", family.rows("SELECT COUNT(*) FROM $t"));
          expect("count: count=2", family.rows("SELECT COUNT(1) FROM $t LIMIT 2"));
          family.refuses("SELECT COUNT(a) FROM $t");
        });
    cases.add(
        "a range of keys leaves its start out, or takes it in",
        probe -> {
          ScratchCql2Table family = filled(probe);
          expect("k: a=1", family.rows("SELECT a FROM $t WHERE KEY >= k"));
          expect("", family.rows("SELECT a FROM $t WHERE KEY > k"));
          family.refuses("SELECT a FROM $t WHERE KEY < k");
        });
    cases.add(
        "an index finds rows, and other columns filter them",
        probe -> {
          ScratchCql2Table family =
              ScratchCql2Table.create(probe, "(KEY text PRIMARY KEY, town text, age int)");
          String select = "SELECT age FROM $t WHERE town = york AND age > 9";
          family.refuses(select);
          family.changeSchema("CREATE INDEX ON $t (town)");
          family.run(
              "UPDATE $t SET town = york, age = 10 WHERE KEY = k",
              "UPDATE $t SET town = york, age = 9 WHERE KEY = l",
              "UPDATE $t SET town = bath, age = 11 WHERE KEY = m");
          expectSoon("k: age=10", () -> family.rows(select));
        });
  }

  static void writes(Cases cases) {
    cases.add(
        "a write or a deletion takes effect by its timestamp",
        probe -> {
          ScratchCql2Table family =
              filled(probe)
                  .run(
                      "UPDATE $t USING TIMESTAMP 9 SET a = older WHERE KEY = k",
                      "UPDATE $t USING CONSISTENCY ONE AND TIMESTAMP 12 SET b = newer WHERE KEY = k",
                      "DELETE c FROM $t USING TIMESTAMP 10 WHERE KEY = k");
          expect("k: a=1 b=newer", family.rows(SELECT));
          family.run("DELETE FROM $t USING TIMESTAMP 11 WHERE KEY = k");
          expect("k: b=newer", family.rows(SELECT));
        });
    cases.add(
        "a batch with one wrong statement writes nothing",
        probe -> {
          ScratchCql2Table family = ScratchCql2Table.create(probe, TEXT_KEY);
          family.refuses(
              "BEGIN BATCH " + INSERT + " UPDATE $t SET a = 1 WHERE KEY = '' APPLY BATCH");
          expect("k:", family.rows(SELECT));
          family.run("BEGIN BATCH " + INSERT + "; DELETE b FROM $t WHERE KEY = k; APPLY BATCH");
          expect("k: a=1 c=3", family.rows(SELECT));
        });
    cases.add(
        "counters are added to, and never set",
        probe -> {
          ScratchCql2Table family =
              ScratchCql2Table.create(probe, TEXT_KEY + " WITH default_validation = counter")
                  .run(
                      "UPDATE $t SET a = a + 5, b = b - 1 WHERE KEY = k",
                      "UPDATE $t SET a = a -2 WHERE KEY = k");
          family.refuses("UPDATE $t SET a = 5 WHERE KEY = k");
          expect("k: a=3 b=-1", family.rows(SELECT));
        });
    cases.add(
        "a term is read by its column's type, with or without quotes",
        probe -> {
          ScratchCql2Table family =
              ScratchCql2Table.create(
                      probe,
                      "(KEY text PRIMARY KEY, 2 blob) WITH comparator = int AND default_validation = double")
                  .run("UPDATE $t SET '10' = 1, 2 = CAFE, -1 = '2.5' WHERE KEY = k");
          family.refuses("UPDATE $t SET ten = 1 WHERE KEY = k");
          expect("k: -1=2.5 2=cafe 10=1.0", family.rows("SELECT -1..10 FROM $t WHERE KEY = k"));
        });
    cases.add(
        "a declared column checks values until it is dropped, and keeps them after",
        probe -> {
          ScratchCql2Table family = ScratchCql2Table.create(probe, TEXT_KEY);
          family.changeSchema("ALTER COLUMNFAMILY $t ADD a int");
          family
              .run("UPDATE $t SET a = 1094861636 WHERE KEY = k")
              .refuses("UPDATE $t SET a = x WHERE KEY = k");
          family.changeSchema("ALTER COLUMNFAMILY $t DROP a");
          expect("k: a=ABCD", family.rows(SELECT));
        });
  }

  static void calls(Cases cases) {
    cases.add(
        "a marker may stand for a key, a name or a value",
        probe -> {
          ScratchCql2Table family = ScratchCql2Table.create(probe, TEXT_KEY);
          CqlPreparedResult update =
              probe.call(
                  new ModernCall.PrepareCqlQuery(
                      family.text("UPDATE $t SET ? = ? WHERE KEY = ?"), Compression.NONE));
          expect(3, update.count());
          List<Bytes> values = Stream.of("a", "it's", "k").map(Bytes::utf8).toList();
          probe.call(new ModernCall.ExecutePreparedCqlQuery(update.itemId(), values));
          expectRefusal(
              () -> probe.call(new ModernCall.ExecutePreparedCqlQuery(update.itemId(), List.of())));
          expect("k: a=it's", family.rows(SELECT));
        });
    cases.add(
        "a statement may be compressed",
        probe -> {
          Bytes packed = CqlSchemaCases.deflate(filled(probe).text(SELECT));
          probe.call(new ModernCall.SetCqlVersion("2.0.0"));
          expect(
              "k: a=1 b=2 c=3",
              ScratchCql2Table.show(
                  probe.call(new ModernCall.ExecuteCqlQuery(packed, Compression.GZIP))));
        });
    cases.add(
        "its column families and rows are Thrift's",
        probe -> {
          ScratchCql2Table family = ScratchCql2Table.create(probe, TEXT_KEY);
          SuiteTable table = SuiteTable.standard(family.name(), Types.UTF8);
          probe.row(table).withKey(Bytes.utf8("k")).fill("a");
          expect("k: a=v", family.rows(SELECT));
          expect(Types.UTF8.className(), probe.describe(table).defaultValidationClass());
        });
  }
}
