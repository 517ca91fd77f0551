package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.tool.conformance.Requests.column;
import static org.thriftstore.tool.conformance.SuiteTable.TEXT;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectFault;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;
import static org.thriftstore.tool.conformance.cases.Expect.knownIfRefused;

import java.util.List;
import java.util.Map;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** The modern API's further ways for a column to go: in a range, or by its time to live. */
final class RemovalCases {
  private static final int DAY_SECONDS = 86_400;
  private static final int MAX_TTL_SECONDS = 20 * 365 * DAY_SECONDS;

  private RemovalCases() {}

  static void rangeDeletions(Cases cases) {
    cases.add(
        "a range deletion includes both bounds, and an empty one is open",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b", "c", "d", "e", "f");
          row.removeRange("b", "d", 2);
          expect("a e f", row.names());
          row.removeRange("f", "", 2);
          expect("a e", row.names());
        });
    cases.add(
        "a range deletion shadows older writes only, whenever they arrive",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("b", "v", 9);
          row.removeRange("a", "e", 5);
          row.insert("c", "v", 5);
          row.insert("d", "v", 6);
          expect("b d", row.names());
          expectFault(Fault.NOT_FOUND, () -> row.get("c"));
        });
    cases.add(
        "where range deletions overlap, the later one counts",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          for (String name : List.of("b", "d", "f", "h")) {
            row.insert(name, "v", 5);
          }
          row.removeRange("c", "e", 7);
          row.removeRange("a", "g", 3);
          row.removeRange("g", "i", 6);
          expect("b f", row.names());
          expect("f b", row.names(row.range("", "", true, 9)));
        });
    cases.add(
        "a range deletion removes super columns, or the subcolumns of one",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.SUPER);
          row.inSuper("s").fill("a", "b", "c");
          row.inSuper("t").fill("a");
          row.inSuper("u").fill("a");
          row.removeRange("t", "t", 2);
          row.inSuper("s").removeRange("a", "b", 2);
          expect("s{c=v} u{a=v}", row.contents());
        });
  }

  static void expiry(Cases cases) {
    cases.add(
        "a column reads back with the time to live that it was given",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("kept");
          row.insertExpiring("a", "v", 1, DAY_SECONDS);
          expect(DAY_SECONDS, row.column("a").ttl());
          expect(null, row.column("kept").ttl());
        });
    cases.add(
        "an expired column is gone, and still shadows older writes",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("kept");
          row.insertExpiring("renewed", "v", 1, 1);
          row.insert("renewed", "v", 2);
          row.insertExpiring("brief", "v", 2, 1);
          expectSoon("kept renewed", row::names);
          row.fill("brief");
          expectFault(Fault.NOT_FOUND, () -> row.get("brief"));
          expect(2, row.count());
        });
    cases.add(
        "a super column expires with its last subcolumn",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.SUPER);
          row.inSuper("s").insertExpiring("a", "v", 1, 1);
          row.inSuper("t").fill("a");
          expectSoon("t{a=v}", row::contents);
        });
    cases.add(
        "default_time_to_live applies to writes that give none",
        probe -> {
          ProbedRow row =
              probe
                  .row(probe.newTable(Types.UTF8, Map.of("default_time_to_live", DAY_SECONDS)))
                  .fill("a");
          row.insertExpiring("b", "v", 1, 2 * DAY_SECONDS);
          expect(DAY_SECONDS, row.column("a").ttl());
          expect(2 * DAY_SECONDS, row.column("b").ttl());
        });
    cases.add(
        "a time to live that is negative or over twenty years is refused",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          expectRefusal(() -> row.insertExpiring("a", "v", 1, -1));
          expectRefusal(() -> row.insertExpiring("a", "v", 1, MAX_TTL_SECONDS + 1));
        });
    cases.add(
        "a time to live of zero means no expiry",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          knownIfRefused(
              "ttl must be positive",
              "Cassandra 1.2 to 2.2 refuse it",
              () -> row.insertExpiring("a", "v", 1, 0));
          expect(column("a", "v", 1), row.column("a"));
        });
  }
}
