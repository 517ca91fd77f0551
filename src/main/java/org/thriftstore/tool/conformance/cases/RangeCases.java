package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.tool.conformance.Requests.EVERYTHING;
import static org.thriftstore.tool.conformance.Requests.named;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** Scans over rows, in either generation and under any partitioner. */
final class RangeCases {
  private RangeCases() {}

  static void ranges(Cases cases) {
    cases.add(
        "a scan gives every row, in the order of the partitioner's tokens",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          Comparator<String> ringOrder = Comparator.comparing(rows::token);
          expect(FixedRows.KEYS.stream().sorted(ringOrder).toList(), rows.keys());
        });
    cases.add(
        "a key range includes both of its ends",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expect(rows.keys(2, 5), rows.scan(KeyRange.keys(rows.key(2), rows.key(5), 100)));
          expect(rows.keys(3, 3), rows.scan(KeyRange.keys(rows.key(3), rows.key(3), 100)));
        });
    cases.add(
        "an empty key leaves that end of a range open",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expect(rows.keys(0, 3), rows.scan(KeyRange.keys(Bytes.EMPTY, rows.key(3), 100)));
          expect(rows.keys(7, 9), rows.scan(KeyRange.keys(rows.key(7), Bytes.EMPTY, 100)));
        });
    cases.add(
        "count limits the rows of a scan",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expect(rows.keys(4, 6), rows.scan(KeyRange.keys(rows.key(4), Bytes.EMPTY, 3)));
          expectRefusal(() -> rows.scan(KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 0)));
        });
    cases.add(
        "a key range that runs backwards is refused",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expectRefusal(() -> rows.scan(KeyRange.keys(rows.key(5), rows.key(2), 100)));
        });
    cases.add(
        "a token range excludes its start and includes its end",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expect(rows.keys(3, 5), rows.scan(rows.betweenTokens(2, 5)));
        });
    cases.add(
        "a token range may wrap round the ring",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          List<String> wrapped = new ArrayList<>(rows.keys(8, 9));
          wrapped.addAll(rows.keys(0, 1));
          expect(wrapped, rows.scan(rows.betweenTokens(7, 1)));
        });
    cases.add(
        "a range from a token to itself is the whole ring",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          expect(FixedRows.KEYS, rows.scan(rows.betweenTokens(4, 4)).stream().sorted().toList());
        });
    cases.add(
        "the predicate applies to each row, and a row with no match is still listed",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.TEXT).fill("a", "b", "c");
          expect(List.of("c b"), scanOf(row, row.range("", "", true, 2)));
          expect(List.of(""), scanOf(row, named("absent")));
        });
    cases.add(
        "a scan gives super columns, or the subcolumns of one",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.SUPER);
          ProbedRow inside = row.inSuper("s").fill("a", "b");
          expect(List.of("s"), scanOf(row, EVERYTHING));
          expect(List.of("a b"), scanOf(inside, EVERYTHING));
        });
    cases.add(
        "a deleted row is listed with no columns",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.TEXT).fill("a");
          row.removeAll(2);
          expect(List.of(""), scanOf(row, EVERYTHING));
        });
    cases.add(
        "the ring's ranges name a host and hold every row once",
        probe -> {
          FixedRows rows = new FixedRows(probe);
          List<String> found = new ArrayList<>();
          for (TokenRange range : probe.calls().describeRing()) {
            expectTrue(
                !range.endpoints().isEmpty() && !range.endpoints().contains("0.0.0.0"),
                "a client cannot connect to " + range.endpoints());
            found.addAll(rows.scan(KeyRange.tokens(range.startToken(), range.endToken(), 100)));
          }
          expect(FixedRows.KEYS, found.stream().sorted().toList());
        });
  }

  private static List<String> scanOf(ProbedRow row, SlicePredicate predicate) {
    return row
        .calls()
        .getRangeSlices(row.parent(), predicate, KeyRange.keys(row.key(), row.key(), 9))
        .stream()
        .map(slice -> row.namesOf(slice.columns()))
        .toList();
  }
}
