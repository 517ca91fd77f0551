package org.thriftstore.tool.conformance.cases;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.Requests.column;
import static org.thriftstore.tool.conformance.Requests.named;
import static org.thriftstore.tool.conformance.Requests.put;
import static org.thriftstore.tool.conformance.SuiteTable.TEXT;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CasResult;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnSlice;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.MultiSliceRequest;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.Requests;
import org.thriftstore.tool.conformance.SuiteTable;

/** The data calls that came with Cassandra 0.7 and later. */
final class ModernCases {
  private ModernCases() {}

  static void dataCalls(Cases cases) {
    cases.add(
        "a data call needs a keyspace to be set",
        probe -> {
          ProbedRow row = probe.row(TEXT).through(probe.anotherWithoutKeyspace());
          expectRefusal(row::names);
        });
    cases.add(
        "a keyspace that does not exist cannot be set",
        probe ->
            expectRefusal(
                "does not exist", () -> probe.call(new ModernCall.SetKeyspace(probe.newName()))));
    cases.add(
        "keys are bytes, and may hold zeros",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a");
          expect("b", row.withKey(utf8(row.key().toUtf8() + "\0")).fill("b").names());
          expect("a", row.names());
        });
    cases.add(
        "a column needs a value and a timestamp",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          expectRefusal(() -> row.mutate(Mutation.of(new Column(utf8("a"), null, 1L, null))));
          expectRefusal(
              () -> row.mutate(Mutation.of(new Column(utf8("a"), utf8("v"), null, null))));
          expectRefusal(() -> row.mutate(Mutation.of(new Deletion(null, null, null))));
        });
    cases.add(
        "consistency level ANY is for writes only",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          probe.call(
              new ModernCall.Insert(
                  row.key(), row.parent(), column("a", "1", 1), ConsistencyLevel.ANY));
          expectSoon("a=1", row::contents);
          expectRefusal(
              () -> probe.call(new ModernCall.Get(row.key(), row.path("a"), ConsistencyLevel.ANY)));
        });
    cases.add(
        "get_count and multiget_count follow their predicate",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c", "d");
          Bytes absent = probe.row(TEXT).key();
          expect(
              1,
              probe.call(new ModernCall.GetCount(row.key(), row.parent(), named("b", "x"), LEVEL)));
          expect(
              Map.of(row.key(), 2, absent, 0),
              probe.call(
                  new ModernCall.MultigetCount(
                      List.of(row.key(), absent),
                      row.parent(),
                      row.range("b", "", false, 2),
                      LEVEL)));
        });
    cases.add(
        "atomic_batch_mutate writes several rows",
        probe -> {
          ProbedRow first = probe.row(TEXT);
          ProbedRow second = probe.row(TEXT);
          Map<String, List<Mutation>> write = Map.of(TEXT.name(), List.of(put("a", "1", 1)));
          probe.call(
              new ModernCall.AtomicBatchMutate(
                  Map.of(first.key(), write, second.key(), write), LEVEL));
          expect("a=1", first.contents());
          expect("a=1", second.contents());
        });
    cases.add(
        "get_paged_slice counts columns across rows, from a column of the first",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          KeyRange range = KeyRange.keys(rows.key(3), Bytes.EMPTY, 5);
          List<KeySlice> page =
              probe.call(
                  new ModernCall.GetPagedSlice(
                      SuiteTable.FIXED_ROWS.name(), range, utf8("c"), LEVEL));
          expect(rows.keys(3, 5), FixedRows.keysOf(page));
          expect(
              List.of("c", "a b c", "a"),
              Lists.transform(page, row -> probe.row(TEXT).namesOf(row.columns())));
        });
    cases.add(
        "get_multi_slice joins ranges, with one count for all",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c", "d", "e", "f", "g");
          expect("a b e f", multiSlice(probe, row, false, "a", "b", "e", ""));
          expect("g f c b", multiSlice(probe, row, true, "g", "f", "c", "a"));
          expect("a b c d", multiSlice(probe, row, false, "a", "c", "b", "e"));
          expectRefusal(() -> multiSlice(probe, row, false, "a", "b", "d", "c"));
        });
    cases.add(
        "truncate removes every row, and leaves no tombstone",
        probe -> {
          ProbedRow row = probe.row(probe.newTable(Types.UTF8, Map.of()));
          row.insert("a", "v", Long.MAX_VALUE);
          probe.call(new ModernCall.Truncate(row.family().name()));
          expect(
              List.of(),
              probe
                  .calls()
                  .getRangeSlices(
                      row.parent(),
                      Requests.EVERYTHING,
                      KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 9)));
          expect("a", row.fill("a").names());
        });
  }

  static void conditionalWrites(Cases cases) {
    cases.add(
        "cas with nothing expected writes only to an absent row",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          expect(true, cas(probe, row, List.of(), "first").success());
          expect(false, cas(probe, row, List.of(), "second").success());
          expect("owner=first", row.contents());
        });
    cases.add(
        "cas writes if the expected values stand, and otherwise returns the current ones",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("owner", "first", 1);
          List<Column> expected = List.of(column("owner", "first", 0));
          expect(true, cas(probe, row, expected, "second").success());
          CasResult refused = cas(probe, row, expected, "third");
          expect(false, refused.success());
          expect(
              "owner=second",
              row.show(
                  Lists.transform(
                      requireNonNullElse(refused.currentValues(), List.of()),
                      ColumnOrSuperColumn::of)));
        });
    cases.add(
        "a SERIAL read sees what cas wrote",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          cas(probe, row, List.of(), "first");
          expect(
              "owner=first",
              row.show(
                  probe.call(
                      new ModernCall.Get(row.key(), row.path("owner"), ConsistencyLevel.SERIAL))));
        });
    cases.add(
        "racing cas calls have one winner",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          List<String> winners = new CopyOnWriteArrayList<>();
          probe.inParallel(
              3,
              (client, number) -> {
                if (cas(client, row, List.of(), "client" + number).success()) {
                  winners.add("owner=client" + number);
                }
              });
          expect(List.of(row.contents()), winners);
        });
  }

  private static String multiSlice(Probe probe, ProbedRow row, boolean reversed, String... bounds) {
    List<ColumnSlice> slices =
        Lists.partition(List.of(bounds), 2).stream()
            .map(pair -> new ColumnSlice(utf8(pair.get(0)), utf8(pair.get(1))))
            .toList();
    return row.namesOf(
        probe.call(
            new ModernCall.GetMultiSlice(
                new MultiSliceRequest(row.key(), row.parent(), slices, reversed, 4, LEVEL))));
  }

  private static CasResult cas(Probe probe, ProbedRow row, List<Column> expected, String owner) {
    return probe.call(
        new ModernCall.Cas(
            row.key(),
            row.family().name(),
            expected,
            List.of(column("owner", owner, 0)),
            ConsistencyLevel.SERIAL,
            LEVEL));
  }
}
