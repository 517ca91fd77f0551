package org.thriftstore.tool.conformance.cases;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectOrKnown;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.model.types.composite.Composites.End;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** The order and the checks of each comparator and validator. */
final class TypeCases {
  private TypeCases() {}

  static void classicTypes(Cases cases) {
    cases.add(
        "BytesType sorts by unsigned bytes, and a prefix first",
        probe -> expectOrder(probe.row(SuiteTable.BYTES), "00 0000 01 7f 80 ff ff00"));
    cases.add(
        "AsciiType sorts by character code",
        probe -> expectOrder(probe.row(SuiteTable.ASCII), "10 9 B a aa b"));
    cases.add(
        "UTF8Type sorts by code point",
        probe -> expectOrder(probe.row(SuiteTable.TEXT), "Z a z é ж 名"));
    cases.add(
        "LongType sorts as signed numbers",
        probe ->
            expectOrder(
                probe.row(SuiteTable.LONG),
                Long.MIN_VALUE + " -256 -1 0 1 128 4294967296 " + Long.MAX_VALUE));
    cases.add(
        "LexicalUUIDType sorts by its two signed halves",
        probe ->
            expectOrder(
                probe.row(SuiteTable.LEXICAL_UUID),
                """
        80000000-0000-4000-8000-000000000000 ffffffff-0000-4000-8000-000000000000
        00000000-0000-4000-8000-000000000000 00000000-0000-4000-0000-000000000000
        7fffffff-0000-4000-8000-000000000000"""));
    cases.add(
        "TimeUUIDType sorts by time, not by bytes",
        probe ->
            expectOrder(
                probe.row(SuiteTable.TIME_UUID),
                """
        00000001-0000-1000-8000-000000000009 ffffffff-0000-1000-8000-000000000000
        00000000-0001-1000-8000-000000000000 00000000-0000-1001-8000-000000000000"""));
    cases.add(
        "TimeUUIDs of equal time sort by signed bytes",
        probe -> {
          String negative = "00000001-0000-1000-8000-0000000000ff";
          String positive = "00000001-0000-1000-8000-000000000001";
          expectOrKnown(
              negative + " " + positive,
              probe.row(SuiteTable.TIME_UUID).fill(positive, negative).names(),
              positive + " " + negative,
              "Cassandra 0.6 sorts them by unsigned bytes");
        });
    cases.add(
        "a name that is not of the comparator's type is refused",
        probe -> {
          expectInvalidName(probe.row(SuiteTable.LONG), "010203");
          expectInvalidName(probe.row(SuiteTable.TEXT), "e282");
          expectInvalidName(probe.row(SuiteTable.LEXICAL_UUID), "00".repeat(17));
          expectInvalidName(probe.row(SuiteTable.TIME_UUID), "00000000000040008000000000000000");
        });
  }

  static void laterTypes(Cases cases) {
    sorts(
        cases,
        "IntegerType",
        "as numbers of any size",
        "-18446744073709551616 -129 -1 0 127 128 18446744073709551616");
    sorts(cases, "Int32Type", "as signed numbers", "-2147483648 -1 0 255 2147483647");
    sorts(cases, "FloatType", "as numbers", "-Infinity -1.5 -0.0 0.0 0.25 2.0 NaN");
    sorts(cases, "DoubleType", "as numbers", "-1.0E300 -1.5 0.0 1.0E-300 2.0 Infinity");
    sorts(cases, "DecimalType", "as numbers of any scale", "-10 -9.99 0 0.001 1.5 12");
    sorts(cases, "BooleanType", "false first", "false true");
    sorts(cases, "InetAddressType", "by unsigned bytes", "9.0.0.1 10.0.0.1 192.168.0.1");
    sorts(
        cases,
        "UUIDType",
        "by version, then by time or bytes",
        """
        ffffffff-0000-1000-8000-000000000000 00000000-0001-1000-8000-000000000000
        00000000-0000-4000-8000-000000000000 ffffffff-0000-4000-8000-000000000000""");
    sorts(cases, "ReversedType(LongType)", "from the greatest down", "256 1 0 -1");
    cases.add(
        "TimestampType puts times before 1970 first, and DateType last",
        probe -> {
          for (DataType type : List.of(Types.TIMESTAMP, Types.DATE)) {
            SuiteTable table = probe.newTable(type, Map.of());
            ProbedRow inMillis = probe.row(SuiteTable.standard(table.name(), Types.LONG));
            expectOrder(inMillis, type.equals(Types.DATE) ? "0 1000 -1000" : "-1000 0 1000");
          }
        });
    cases.add(
        "(reversed=true) is another way to say ReversedType",
        probe ->
            expectOrder(
                probe.row(
                    probe.newTable(
                        Types.LONG, Map.of("comparator_type", "LongType(reversed=true)"))),
                "2 1 -1"));
    cases.add(
        "two spellings of one integer are one name",
        probe -> {
          ProbedRow row = probe.row(probe.newTable(Types.INTEGER, Map.of())).fill("5");
          row.insert(Bytes.fromHex("0005"), utf8("new"), 2);
          expect("5=new", row.contents());
        });
    cases.add(
        "AsciiType refuses bytes above 127",
        probe -> expectInvalidName(probe.row(SuiteTable.ASCII), "80"));
    cases.add(
        "values are checked by their column's validator, or else by the default one",
        probe -> {
          ProbedRow row =
              probe.row(
                  probe.newTable(
                      Types.UTF8,
                      Map.of(
                          "default_validation_class",
                          "Int32Type",
                          "column_metadata",
                          List.of(new ColumnDef(utf8("long"), "LongType")))));
          row.insert("long", "8 bytes.", 1);
          row.insert("other", "four", 1);
          expectRefusal(() -> row.insert("long", "four", 2));
          expectRefusal(() -> row.insert("other", "8 bytes.", 2));
        });
    cases.add(
        "keys are checked by the key validator",
        probe -> {
          ProbedRow row =
              probe.row(probe.newTable(Types.UTF8, Map.of("key_validation_class", "LongType")));
          expect("a", row.withKey(Bytes.ofLong(7)).fill("a").names());
          expectRefusal(() -> row.withKey(utf8("abc")).fill("a"));
        });
  }

  static void composites(Cases cases) {
    sorts(
        cases,
        "CompositeType(UTF8Type,LongType)",
        "by component, and a prefix first",
        "a a:-1 a:2 a:10 aa:0 b:0");
    sorts(
        cases,
        "CompositeType(UTF8Type,ReversedType(LongType))",
        "one component backwards",
        "a:2 a:1 b:9 b:-1");
    cases.add(
        "an end-of-component byte takes in, or leaves out, all names with a prefix",
        probe -> {
          ProbedRow row = groups(probe);
          expect("b:1 b:2", between(row, bound("b", End.EXACT), bound("b", End.AFTER), false));
          expect("b:2 b:1", between(row, bound("b", End.AFTER), bound("b", End.EXACT), true));
          expect("c:1", between(row, bound("b", End.AFTER), Bytes.EMPTY, false));
          expect("a:1", between(row, Bytes.EMPTY, bound("b", End.BEFORE), false));
        });
    cases.add(
        "a range deletion removes all names with a prefix",
        probe -> {
          ProbedRow row = groups(probe);
          row.mutate(
              row.deletion(
                  SlicePredicate.range(bound("b", End.EXACT), bound("b", End.AFTER), false, 9), 2));
          expect("a:1 c:1", row.names());
        });
    cases.add(
        "a composite name that is malformed, or has a wrong component, is refused",
        probe -> {
          ProbedRow row = groups(probe);
          expectInvalidName(row, "000561");
          expectInvalidName(row, Composites.of(utf8("a"), utf8("not a long")).toHex());
        });
    cases.add(
        "a row key may be a composite",
        probe -> {
          ProbedRow row =
              probe.row(
                  probe.newTable(
                      Types.UTF8,
                      Map.of("key_validation_class", "CompositeType(UTF8Type,LongType)")));
          expect("a", row.withKey(Composites.of(utf8("day"), Bytes.ofLong(1))).fill("a").names());
          expectRefusal(() -> row.withKey(Composites.of(utf8("day"), utf8("one"))).fill("a"));
        });
    cases.add(
        "DynamicCompositeType sorts each component by the type of its alias",
        probe -> {
          ProbedRow row =
              probe.row(
                  probe.newTable(
                      TypeParser.parse("DynamicCompositeType(l=>LongType,s=>UTF8Type)"), Map.of()));
          expectOrder(row, "l@-1 l@2:s@a l@2:s@b l@10 s@a");
        });
  }

  private static void sorts(Cases cases, String type, String how, String ascending) {
    cases.add(
        type + " sorts " + how,
        probe ->
            expectOrder(probe.row(probe.newTable(TypeParser.parse(type), Map.of())), ascending));
  }

  private static void expectOrder(ProbedRow row, String ascending) {
    List<String> names = Splitter.onPattern("\\s").splitToList(ascending);
    Lists.reverse(names).forEach(row::fill);
    expect(String.join(" ", names), row.names());
    expect(String.join(" ", Lists.reverse(names)), row.names(row.range("", "", true, 100)));
    expect(String.join(" ", names.subList(1, names.size())), row.names(names.get(1), ""));
  }

  private static void expectInvalidName(ProbedRow row, String hex) {
    Bytes name = Bytes.fromHex(hex);
    expectRefusal(() -> row.insert(name, utf8("v"), 1));
    expectRefusal(() -> row.slice(SlicePredicate.names(List.of(name))));
  }

  private static ProbedRow groups(Probe probe) {
    return probe
        .row(probe.newTable(CompositeType.of(Types.UTF8, Types.LONG), Map.of()))
        .fill("a:1", "b:1", "b:2", "c:1");
  }

  private static Bytes bound(String prefix, End end) {
    return Composites.build(false, List.of(utf8(prefix)), end);
  }

  private static String between(ProbedRow row, Bytes start, Bytes finish, boolean reversed) {
    return row.names(SlicePredicate.range(start, finish, reversed, 100));
  }
}
