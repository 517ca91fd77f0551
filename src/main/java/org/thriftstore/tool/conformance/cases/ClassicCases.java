package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.EVERYTHING;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.Requests.column;
import static org.thriftstore.tool.conformance.SuiteTable.TEXT;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;
import static org.thriftstore.tool.conformance.cases.Expect.expectTrue;

import com.google.common.collect.Iterables;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.Requests;
import org.thriftstore.tool.conformance.SuiteTable;

/** What only the API of Cassandra 0.5 and 0.6 has. */
final class ClassicCases {
  private ClassicCases() {}

  static void dataCalls(Cases cases) {
    cases.add(
        "batch_insert writes one row of several families",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          Map<String, List<ColumnOrSuperColumn>> columns =
              Map.of(
                  TEXT.name(), List.of(ColumnOrSuperColumn.of(column("a", "1", 1))),
                  SuiteTable.SUPER.name(), List.of(Requests.superColumn("s", column("b", "2", 1))));
          probe.call(new ClassicCall.BatchInsert(probe.keyspace(), row.key(), columns, LEVEL));
          expect("a=1", row.contents());
          expect("s{b=2}", row.in(SuiteTable.SUPER).contents());
        });
    cases.add(
        "multiget gives an empty answer for a key without the column",
        probe -> {
          ProbedRow present = probe.row(TEXT).fill("a");
          ProbedRow absent = probe.row(TEXT).fill("b");
          expect(
              Map.of(
                  present.key(),
                  ColumnOrSuperColumn.of(column("a", "v", 1)),
                  absent.key(),
                  ColumnOrSuperColumn.EMPTY),
              probe.call(
                  new ClassicCall.Multiget(
                      probe.keyspace(),
                      List.of(present.key(), absent.key()),
                      present.path("a"),
                      LEVEL)));
        });
    cases.add(
        "get_range_slice gives the rows between two keys",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          List<KeySlice> found =
              probe.call(
                  new ClassicCall.GetRangeSlice(
                      probe.keyspace(),
                      FixedRows.PARENT,
                      EVERYTHING,
                      rows.key(2),
                      rows.key(8),
                      3,
                      LEVEL));
          expect(rows.keys(2, 4), FixedRows.keysOf(found));
        });
    cases.add(
        "get_key_range lists only keys that have live columns",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a");
          ClassicCall.GetKeyRange call =
              new ClassicCall.GetKeyRange(
                  probe.keyspace(), TEXT.name(), row.key(), row.key(), 9, LEVEL);
          expect(List.of(row.key()), probe.call(call));
          row.remove("a", 2);
          expect(List.of(), probe.call(call));
        });
    cases.add(
        "consistency level ZERO is for writes only",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          probe.call(
              new ClassicCall.Insert(
                  probe.keyspace(), row.key(), row.path("a"), utf8("1"), 1, ConsistencyLevel.ZERO));
          expectSoon("a=1", row::contents);
          expectRefusal(
              () ->
                  probe.call(
                      new ClassicCall.Get(
                          probe.keyspace(), row.key(), row.path("a"), ConsistencyLevel.ZERO)));
        });
  }

  static void discovery(Cases cases) {
    cases.add(
        "the version and cluster name are the same as calls and as properties",
        probe -> {
          expect(probe.call(new ClassicCall.DescribeVersion()), property(probe, "version"));
          expect(
              probe.call(new ClassicCall.DescribeClusterName()), property(probe, "cluster name"));
        });
    cases.add(
        "the keyspaces are the same as a call and as a property",
        probe -> {
          Set<String> keyspaces = probe.call(new ClassicCall.DescribeKeyspaces());
          expectTrue(
              keyspaces.containsAll(List.of("system", probe.keyspace())),
              "the keyspaces are " + keyspaces);
          expectTrue(
              probe
                  .call(new ClassicCall.GetStringListProperty("keyspaces"))
                  .contains(probe.keyspace()),
              "the property lacks " + probe.keyspace());
        });
    cases.add(
        "describe_keyspace gives each family's type and comparators",
        probe -> {
          Map<String, String> table =
              probe
                  .call(new ClassicCall.DescribeKeyspace(probe.keyspace()))
                  .getOrDefault(SuiteTable.SUPER_LONG.name(), Map.of());
          expect("Super", table.get("Type"));
          expect(Types.LONG.className(), table.get("CompareWith"));
          expect(Types.LONG.className(), table.get("CompareSubcolumnsWith"));
        });
    cases.add(
        "the token map is a JSON object that names a host",
        probe -> {
          String tokenMap = property(probe, "token map");
          expectTrue(
              !JsonParser.parseString(tokenMap).getAsJsonObject().isEmpty()
                  && !tokenMap.contains("\"0.0.0.0\""),
              "a client cannot connect to " + tokenMap);
        });
    cases.add(
        "an unknown property is a question mark, or an empty list",
        probe -> {
          expect("?", property(probe, "unknown"));
          expect(List.of(), probe.call(new ClassicCall.GetStringListProperty("unknown")));
        });
    cases.add(
        "describe_splits starts and ends at the tokens given",
        probe -> {
          TokenRange range = probe.calls().describeRing().get(0);
          List<String> tokens =
              probe.call(
                  new ClassicCall.DescribeSplits(range.startToken(), range.endToken(), 1_000_000));
          expect(range.startToken(), tokens.get(0));
          expect(range.endToken(), Iterables.getLast(tokens));
        });
    cases.add(
        "the system keyspace has no ring",
        probe -> expectRefusal(() -> probe.call(new ClassicCall.DescribeRing("system"))));
  }

  private static String property(Probe probe, String name) {
    return probe.call(new ClassicCall.GetStringProperty(name));
  }
}
