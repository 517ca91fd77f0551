package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectFault;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** Counters and super counters. */
final class CounterCases {
  private static final ImmutableMap<String, Object> COUNTERS =
      ImmutableMap.of("default_validation_class", "CounterColumnType");

  private CounterCases() {}

  static void counters(Cases cases) {
    cases.add(
        "a counter starts at zero and sums what is added",
        probe -> {
          ProbedRow row = counters(probe);
          row.add("a", 5);
          row.add("a", -7);
          row.add("b", 1L << 40);
          expect("a=-2 b=" + (1L << 40), row.contents());
          expect(new CounterColumn(utf8("a"), -2), row.get("a").counterColumn());
          expectFault(Fault.NOT_FOUND, () -> row.get("c"));
        });
    cases.add(
        "batch_mutate adds to a counter once for each mutation",
        probe -> {
          ProbedRow row = counters(probe);
          Mutation addTwo = Mutation.of(ColumnOrSuperColumn.of(new CounterColumn(utf8("a"), 2)));
          row.mutate(addTwo, addTwo);
          expect("a=4", row.contents());
        });
    cases.add(
        "remove_counter removes a counter, or a row of them",
        probe -> {
          ProbedRow row = counters(probe);
          row.add("a", 1);
          row.add("b", 2);
          probe.call(new ModernCall.RemoveCounter(row.key(), row.path("a"), LEVEL));
          expect("b=2", row.contents());
          probe.call(
              new ModernCall.RemoveCounter(
                  row.key(), new ColumnPath(row.family().name(), null, null), LEVEL));
          expect("", row.contents());
        });
    cases.add(
        "super counters are grouped by super column",
        probe -> {
          ProbedRow row =
              probe.row(
                  probe.create(new SuiteTable(probe.newName(), Types.UTF8, Types.UTF8), COUNTERS));
          row.inSuper("s").add("a", 1);
          row.inSuper("t").add("a", 2);
          row.mutate(
              Mutation.of(
                  ColumnOrSuperColumn.of(
                      new CounterSuperColumn(
                          utf8("s"),
                          List.of(
                              new CounterColumn(utf8("a"), 10),
                              new CounterColumn(utf8("b"), 20))))));
          expect("s{a=11 b=20} t{a=2}", row.contents());
          expect("a=2", row.inSuper("t").contents());
        });
    cases.add(
        "counters and plain columns do not mix",
        probe -> {
          ProbedRow row = counters(probe);
          expectRefusal(() -> row.fill("a"));
          expectRefusal(() -> row.in(SuiteTable.TEXT).add("a", 1));
        });
    cases.add(
        "concurrent additions are all counted",
        probe -> {
          ProbedRow row = counters(probe);
          probe.inParallel(
              4,
              (client, number) -> {
                for (int i = 0; i < 25; i++) {
                  row.through(client).add("a", 1);
                }
              });
          expect("a=100", row.contents());
        });
  }

  private static ProbedRow counters(Probe probe) {
    return probe.row(probe.newTable(Types.UTF8, COUNTERS));
  }
}
