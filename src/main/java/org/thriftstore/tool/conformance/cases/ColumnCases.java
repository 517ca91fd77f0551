package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.EVERYTHING;
import static org.thriftstore.tool.conformance.Requests.column;
import static org.thriftstore.tool.conformance.Requests.named;
import static org.thriftstore.tool.conformance.Requests.put;
import static org.thriftstore.tool.conformance.SuiteTable.TEXT;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectFault;
import static org.thriftstore.tool.conformance.cases.Expect.expectOrKnown;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;
import org.thriftstore.tool.conformance.Verdict;

/** Writing, reading and deleting columns, in either generation. */
final class ColumnCases {
  private static final int MAX_NAME_BYTES = 65_535;

  private ColumnCases() {}

  static void writes(Cases cases) {
    cases.add(
        "a column reads back with its value and timestamp",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("a", "1", 42);
          expect(column("a", "1", 42), row.column("a"));
        });
    cases.add(
        "get of an absent column or row is NotFoundException",
        probe -> {
          expectFault(Fault.NOT_FOUND, () -> probe.row(TEXT).fill("a").get("b"));
          expectFault(Fault.NOT_FOUND, () -> probe.row(TEXT).get("a"));
        });
    cases.add(
        "a value may be empty, or 200 KB of any bytes",
        probe -> {
          byte[] large = new byte[200_000];
          new SplittableRandom(1).nextBytes(large);
          ProbedRow row = probe.row(TEXT);
          for (Bytes value : List.of(Bytes.EMPTY, Bytes.wrap(large))) {
            row.insert(utf8("a"), value, value.length());
            expect(value, row.column("a").value());
          }
          row.removeAll(Long.MAX_VALUE);
        });
    cases.add(
        "keys and names may be any text",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row = row.withKey(utf8("ключ " + row.key().toUtf8()));
          expect("größe 名前", row.fill("名前", "größe").names());
        });
    cases.add(
        "a write is seen from another connection",
        probe -> {
          expect("a", probe.row(TEXT).fill("a").through(probe.another()).names());
        });
    cases.add(
        "families keep rows of the same key apart",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a");
          expect("b", row.in(SuiteTable.ASCII).fill("b").names());
          expect("a", row.names());
        });
    cases.add(
        "batch_mutate writes and deletes across rows and families",
        probe -> {
          ProbedRow first = probe.row(TEXT).fill("old");
          ProbedRow second = probe.row(TEXT);
          probe
              .calls()
              .batchMutate(
                  Map.of(
                      first.key(),
                          Map.of(
                              TEXT.name(),
                              List.of(put("a", "1", 2), first.deletion(named("old"), 2))),
                      second.key(),
                          Map.of(
                              TEXT.name(),
                              List.of(put("b", "2", 2)),
                              SuiteTable.ASCII.name(),
                              List.of(put("c", "3", 2)))));
          expect("a=1", first.contents());
          expect("b=2", second.contents());
          expect("c=3", second.in(SuiteTable.ASCII).contents());
        });
    cases.add(
        "a batch with one invalid part writes nothing",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          List<Mutation> write = List.of(put("a", "1", 1));
          expectRefusal(
              () ->
                  probe
                      .calls()
                      .batchMutate(
                          Map.of(
                              row.key(),
                              Map.of(TEXT.name(), write, SuiteTable.LONG.name(), write))));
          expect("", row.names());
        });
    cases.add(
        "a deletion with no predicate removes the row",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a", "b");
          row.mutate(Mutation.of(new Deletion(2L, null, null)));
          expect("", row.names());
        });
    cases.add(
        "concurrent writers to one row lose nothing",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          probe.inParallel(
              4,
              (client, number) -> {
                for (int i = 0; i < 25; i++) {
                  row.through(client).insert(number + "-" + i, "v", 1);
                }
              });
          expect(100, row.count());
        });
  }

  static void timestamps(Cases cases) {
    cases.add(
        "the greatest timestamp wins, whatever the order of arrival",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("a", "middle", 2);
          row.insert("a", "last", 3);
          row.insert("a", "zero", 0);
          expect("a=last", row.contents());
        });
    cases.add(
        "timestamps are signed 64-bit numbers",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("a", "negative", -5);
          expect("a=negative", row.contents());
          row.insert("a", "greatest", Long.MAX_VALUE);
          row.insert("a", "large", 1L << 40);
          expect("a=greatest", row.contents());
        });
    cases.add(
        "at equal timestamps the greater value wins",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          for (String value : List.of("b", "c", "a")) {
            row.insert("a", value, 1);
          }
          expect("a=c", row.contents());
        });
    cases.add(
        "values at equal timestamps compare as unsigned bytes",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.insert("a", "é", 1);
          row.insert("a", "e", 1);
          expectOrKnown(
              "a=é", row.contents(), "a=e", "Cassandra 1.2 to 2.2 compare them as signed bytes");
        });
    cases.add(
        "at equal timestamps a deletion wins",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("before");
          row.remove("before", 1);
          row.remove("after", 1);
          expect("", row.fill("after").names());
        });
    cases.add(
        "a deletion older than the column does nothing",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("a");
          row.remove("a", 0);
          row.removeAll(0);
          expect("a", row.names());
        });
    cases.add(
        "a column's deletion shadows an older write that arrives later",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          row.remove("a", 5);
          row.insert("a", "old", 4);
          expect("", row.contents());
          row.insert("a", "new", 6);
          expect("a=new", row.contents());
        });
    cases.add(
        "a row's deletion shadows older columns only, whenever they arrive",
        probe -> {
          ProbedRow row = probe.row(TEXT).fill("old");
          row.insert("newer", "v", 9);
          row.removeAll(5);
          row.insert("late", "v", 5);
          row.insert("reborn", "v", 6);
          expect("newer reborn", row.names());
        });
  }

  static void refusals(Cases cases) {
    cases.add(
        "an unknown column family is named as unconfigured",
        probe -> {
          ProbedRow row = probe.row(SuiteTable.standard("Missing", Types.UTF8));
          String why = expectFault(Fault.INVALID_REQUEST, row::names);
          if (why.contains("unconfigured table Missing")) {
            throw Verdict.knownDifference("Cassandra 2.2 and later say \"unconfigured table\"");
          }
          expectRefusal("unconfigured columnfamily Missing", row::names);
          expectRefusal("unconfigured columnfamily Missing", () -> row.fill("a"));
        });
    cases.add(
        "an empty key is refused",
        probe -> {
          ProbedRow row = probe.row(TEXT).withKey(Bytes.EMPTY);
          expectRefusal(() -> row.fill("a"));
          expectRefusal(row::names);
        });
    cases.add(
        "an empty column name is refused", probe -> expectRefusal(() -> probe.row(TEXT).fill("")));
    cases.add(
        "a key or name over 65,535 bytes is refused",
        probe -> {
          String tooLong = "x".repeat(MAX_NAME_BYTES + 1);
          expectRefusal(() -> probe.row(TEXT).fill(tooLong));
          expectRefusal(() -> probe.row(TEXT).withKey(utf8(tooLong)).fill("a"));
        });
    cases.add(
        "a range against the direction of travel is refused",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          String words = "range finish must come after start in the order of traversal";
          expectRefusal(words, () -> row.slice(row.range("b", "a", false, 9)));
          expectRefusal(words, () -> row.slice(row.range("a", "b", true, 9)));
        });
    cases.add(
        "a negative count is refused",
        probe -> expectRefusal(() -> probe.row(TEXT).slice(SlicePredicate.first(-1))));
    cases.add(
        "a predicate needs names or a range, and not both",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          expectRefusal(() -> row.slice(new SlicePredicate(null, null)));
          expectRefusal(
              () -> row.slice(new SlicePredicate(List.of(utf8("a")), EVERYTHING.sliceRange())));
        });
    cases.add(
        "a mutation needs a column or a deletion, and not both",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          Mutation both =
              new Mutation(
                  ColumnOrSuperColumn.of(column("a", "1", 1)), new Deletion(1L, null, null));
          expectRefusal(() -> row.mutate(new Mutation(null, null)));
          expectRefusal(() -> row.mutate(both));
        });
    cases.add(
        "a standard family takes no super column, and a super family needs one",
        probe -> {
          expectRefusal(() -> probe.row(TEXT).inSuper("s").fill("a"));
          expectRefusal(() -> probe.row(TEXT).inSuper("s").names());
          expectRefusal(() -> probe.row(SuiteTable.SUPER).fill("a"));
        });
    cases.add(
        "a connection still works after a refusal",
        probe -> {
          ProbedRow row = probe.row(TEXT);
          expectRefusal(() -> row.fill(""));
          expect("a", row.fill("a").names());
        });
  }
}
