package org.thriftstore.tool.conformance.cases;

import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.tool.conformance.Requests.EVERYTHING;
import static org.thriftstore.tool.conformance.Requests.LEVEL;
import static org.thriftstore.tool.conformance.Requests.put;
import static org.thriftstore.tool.conformance.cases.Expect.expect;
import static org.thriftstore.tool.conformance.cases.Expect.expectRefusal;
import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;

import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.tool.conformance.Probe;
import org.thriftstore.tool.conformance.ProbedRow;
import org.thriftstore.tool.conformance.SuiteTable;

/** Secondary indexes and row filters. */
final class IndexCases {
  private static final ColumnDef PLAIN_CITY = new ColumnDef(utf8("city"), "UTF8Type");
  private static final ColumnDef INDEXED_CITY =
      new ColumnDef(utf8("city"), "UTF8Type", IndexType.KEYS, null, null);
  private static final ColumnDef AGE = new ColumnDef(utf8("age"), "LongType");

  private IndexCases() {}

  static void indexes(Cases cases) {
    cases.add(
        "an index finds the rows that have a value",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          expect("ann cy di", people.find(city("Oslo")));
          expect("", people.find(city("Lima")));
        });
    cases.add(
        "further expressions filter what the index found, by the column's type",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          expect("cy di", people.find(city("Oslo"), age(IndexOperator.GTE, 30)));
          expect(
              "ann cy",
              people.find(city("Oslo"), age(IndexOperator.GT, -1), age(IndexOperator.LT, 31)));
        });
    cases.add(
        "an index follows overwrites and deletions",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          people.person("ann").insert("city", "Rome", 2);
          people.person("bob").insert("city", "Oslo", 0);
          people.person("cy").remove("city", 2);
          people.person("di").removeAll(2);
          expect("", people.find(city("Oslo")));
          expect("ann bob", people.find(city("Rome")));
        });
    cases.add(
        "an expired column leaves the index",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          people.person("ann").insertExpiring("city", "Oslo", 2, 1);
          expectSoon("cy di", () -> people.find(city("Oslo")));
        });
    cases.add(
        "an indexed read is paged by start key and count, in ring order",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          List<KeySlice> all = people.page(Bytes.EMPTY, 9, city("Oslo"));
          expect(3, all.size());
          expect(all.subList(0, 2), people.page(Bytes.EMPTY, 2, city("Oslo")));
          expect(all.subList(1, 3), people.page(all.get(1).key(), 9, city("Oslo")));
        });
    cases.add(
        "an index that is added later holds the existing rows",
        probe -> {
          People people = People.create(probe, PLAIN_CITY);
          expectRefusal(() -> people.find(city("Rome")));
          probe.update(people.family(), "column_metadata", List.of(INDEXED_CITY, AGE));
          expectSoon("bob", () -> people.find(city("Rome")));
        });
    cases.add(
        "an indexed read needs an equality on an indexed column",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          expectRefusal(people::find);
          expectRefusal(() -> people.find(age(IndexOperator.EQ, 30)));
          expectRefusal(
              () -> people.find(new IndexExpression(utf8("city"), IndexOperator.GT, utf8("A"))));
        });
    cases.add(
        "row_filter selects the rows of a scan, with or without an index",
        probe -> {
          People people = People.create(probe, INDEXED_CITY);
          expect("bob", people.filter(city("Rome")));
          expect("ann bob", people.filter(age(IndexOperator.LT, 30)));
        });
  }

  private static IndexExpression city(String name) {
    return new IndexExpression(utf8("city"), IndexOperator.EQ, utf8(name));
  }

  private static IndexExpression age(IndexOperator operator, long years) {
    return new IndexExpression(utf8("age"), operator, Bytes.ofLong(years));
  }

  private record People(Probe probe, SuiteTable family) {
    static People create(Probe probe, ColumnDef city) {
      People people =
          new People(
              probe, probe.newTable(Types.UTF8, Map.of("column_metadata", List.of(city, AGE))));
      people.add("ann", "Oslo", 20);
      people.add("bob", "Rome", 25);
      people.add("cy", "Oslo", 30);
      people.add("di", "Oslo", 35);
      return people;
    }

    ProbedRow person(String name) {
      return probe.row(family).withKey(utf8(name));
    }

    String find(IndexExpression... expressions) {
      return names(page(Bytes.EMPTY, 9, expressions));
    }

    List<KeySlice> page(Bytes startKey, int count, IndexExpression... expressions) {
      return probe.call(
          new ModernCall.GetIndexedSlices(
              new ColumnParent(family.name()),
              new IndexClause(List.of(expressions), startKey, count),
              EVERYTHING,
              LEVEL));
    }

    String filter(IndexExpression expression) {
      KeyRange range = new KeyRange(Bytes.EMPTY, Bytes.EMPTY, null, null, 9, List.of(expression));
      return names(
          probe.calls().getRangeSlices(new ColumnParent(family.name()), EVERYTHING, range));
    }

    private void add(String name, String city, long age) {
      person(name)
          .mutate(put("city", city, 1), Mutation.of(new Column(utf8("age"), Bytes.ofLong(age), 1)));
    }

    private static String names(List<KeySlice> rows) {
      return FixedRows.keysOf(rows).stream().sorted().collect(joining(" "));
    }
  }
}
