package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.column;
import static org.thriftstore.tool.conformance.Requests.named;
import static org.thriftstore.tool.conformance.Requests.put;
import static org.thriftstore.tool.conformance.Requests.superColumn;
import static org.thriftstore.tool.conformance.SuiteTable.SUPER;
import static org.thriftstore.tool.conformance.SuiteTable.TEXT;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectFault;
import static org.thriftstore.tool.conformance.cases.Expect.expectOrKnown;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** Slices of standard and super column families, in either generation. */
final class SliceCases {
  private SliceCases() {}

  static void slices(Cases cases) {
    cases.add(
        "a slice comes in comparator order and includes both bounds",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("d", "b", "e", "a", "c");
          expect("a b c d e", row.names());
          expect("b c d", row.names("b", "d"));
          expect("c", row.names("c", "c"));
        });
    cases.add(
        "a bound need not exist, and an empty one is open",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("b", "d", "f");
          expect("d", row.names("c", "e"));
          expect("d f", row.names("c", ""));
          expect("b d", row.names("", "e"));
          expect("", row.names("g", ""));
        });
    cases.add(
        "a reversed slice starts at its greater bound",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c", "d");
          expect("d c b a", row.names(row.range("", "", true, 9)));
          expect("c b", row.names(row.range("c", "b", true, 9)));
          expect("b a", row.names(row.range("bb", "", true, 9)));
        });
    cases.add(
        "count limits a slice from the end at which it starts",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c");
          expect("a b", row.names(row.range("", "", false, 2)));
          expect("c b", row.names(row.range("", "", true, 2)));
          expect("", row.names(SlicePredicate.first(0)));
          expect("a b c", row.names(SlicePredicate.first(Integer.MAX_VALUE)));
        });
    cases.add(
        "deleted columns do not use up a slice's count",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c", "d");
          row.mutate(row.deletion(named("a", "b"), 2));
          expect("c d", row.names(SlicePredicate.first(2)));
        });
    cases.add(
        "named columns come in comparator order, once each, if they exist",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c");
          expect("a c", row.names(named("c", "absent", "a", "c")));
          expect("", row.names(named()));
        });
    cases.add(
        "a wide row can be paged by its last name",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          List<String> written = IntStream.range(1000, 1500).mapToObj(Integer::toString).toList();
          row.mutate(written.stream().map(name -> put(name, "v", 1)).toArray(Mutation[]::new));
          for (int start = 0; start < written.size(); start += 99) {
            List<String> page = written.subList(start, Math.min(start + 100, written.size()));
            expect(String.join(" ", page), row.names(row.range(page.get(0), "", false, 100)));
          }
          row.removeAll(2);
        });
    cases.add(
        "multiget_slice answers for every key, present or not",
        probe -> {
          ProbedRow present = probe.row(TEXT).fill("a", "b", "c");
          ProbedRow absent = probe.row(TEXT);
          Map<Bytes, List<ColumnOrSuperColumn>> rows =
              probe
                  .calls()
                  .multigetSlice(
                      List.of(present.key(), absent.key()),
                      present.parent(),
                      SlicePredicate.first(2));
          expect(
              Map.of(present.key(), "a b", absent.key(), ""),
              Maps.transformValues(rows, present::namesOf));
        });
    cases.add(
        "get_count counts live columns",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c");
          row.remove("b", 2);
          expect(2, row.count());
          expect(0, probe.row(TEXT).count());
        });
  }

  static void superColumns(Cases cases) {
    cases.add(
        "a slice gives whole super columns",
        probe -> {
          expect("s{a=v b=v} t{c=v} u{d=v}", threeSuperColumns(probe).contents());
        });
    cases.add(
        "get gives a super column or one subcolumn",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          expect("s{a=v b=v}", row.show(row.get("s")));
          expect(column("b", "v", 1), row.inSuper("s").column("b"));
          expectFault(Fault.NOT_FOUND, () -> row.get("absent"));
          expectFault(Fault.NOT_FOUND, () -> row.inSuper("s").get("c"));
        });
    cases.add(
        "bounds, names and count apply to super columns",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          expect("s{a=v b=v}", row.show(row.slice(SlicePredicate.first(1))));
          expect("t u", row.names("t", ""));
          expect("s u", row.names(named("u", "s")));
        });
    cases.add(
        "a reversed slice reverses super columns, but not their subcolumns",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          expectOrKnown(
              "t{c=v} s{a=v b=v}",
              row.show(row.slice(row.range("t", "", true, 9))),
              "t{c=v} s{b=v a=v}",
              "Cassandra 3 reverses the subcolumns too");
        });
    cases.add(
        "a slice inside a super column gives its subcolumns",
        probe -> {
          ProbedRow inside = threeSuperColumns(probe).inSuper("s").fill("c", "d");
          expect("b c", inside.names("b", "c"));
          expect("d c", inside.names(inside.range("", "", true, 2)));
          expect("a d", inside.names(named("d", "a")));
        });
    cases.add(
        "get_count counts super columns, or the subcolumns of one",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          expect(3, row.count());
          expect(2, row.inSuper("s").count());
        });
    cases.add(
        "writing a super column merges it by subcolumn",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          row.mutate(
              Mutation.of(
                  superColumn(
                      "s", column("a", "old", 0), column("b", "new", 2), column("c", "added", 0))));
          expect("a=v b=new c=added", row.inSuper("s").contents());
        });
    cases.add(
        "a super column's deletion shadows its older subcolumns only",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          row.remove("s", 5);
          row.inSuper("s").insert("late", "v", 5);
          expect("t u", row.names());
          row.inSuper("s").insert("new", "v", 6);
          expect("s{new=v} t{c=v} u{d=v}", row.contents());
        });
    cases.add(
        "a super column is gone with its last subcolumn",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          row.inSuper("t").remove("c", 2);
          expect("s u", row.names());
          expectFault(Fault.NOT_FOUND, () -> row.get("t"));
        });
    cases.add(
        "a deletion names super columns, or the subcolumns of one",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          row.mutate(row.deletion(named("t"), 2), row.inSuper("s").deletion(named("a"), 2));
          expect("s{b=v} u{d=v}", row.contents());
        });
    cases.add(
        "deleted super columns do not use up a slice's count",
        probe -> {
          ProbedRow row = threeSuperColumns(probe);
          row.inSuper("t").remove("c", 2);
          expectOrKnown(
              "s u",
              row.names(SlicePredicate.first(2)),
              "s",
              "Some Cassandra releases count a super column whose subcolumns are all deleted");
        });
    cases.add(
        "both levels follow their comparators",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.SUPER_LONG);
          row.inSuper("1").fill("256", "-1", "2");
          row.inSuper("-7").fill("0");
          expect("-7{0=v} 1{-1=v 2=v 256=v}", row.contents());
          expectRefusal(() -> row.inSuper("1").insert(utf8("abc"), utf8("v"), 1));
        });
  }

  private static ProbedRow threeSuperColumns(Probe probe) {
    ProbedRow row = probe.row(SUPER);
    row.inSuper("u").fill("d");
    row.inSuper("s").fill("b", "a");
    row.inSuper("t").fill("c");
    return row;
  }
}
