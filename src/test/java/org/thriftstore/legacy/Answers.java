package org.thriftstore.legacy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

/** Asks a server what a real release was asked, and holds it to that release's answers. */
public final class Answers {
  private static final SlicePredicate EVERYTHING = SlicePredicate.first(10_000_000);
  private static final ConsistencyLevel ONE = ConsistencyLevel.ONE;

  private final ThriftClient client;

  private final boolean isInRingOrder;

  private Answers(ThriftClient client, boolean isInRingOrder) {
    this.client = client;
    this.isInRingOrder = isInRingOrder;
  }

  public static void check(InetSocketAddress server, JsonObject expected) {
    check(server, expected, table -> true);
  }

  /** Compares the families and tables that pass the test. */
  public static void check(
      InetSocketAddress server, JsonObject expected, Predicate<String> tables) {
    check(server, expected, tables, true);
  }

  private static void check(
      InetSocketAddress server,
      JsonObject expected,
      Predicate<String> tables,
      boolean isInRingOrder) {
    try (ThriftClient client = ThriftClient.open(server)) {
      client.call(new ModernCall.SetKeyspace(expected.get("keyspace").getAsString()));
      Answers answers = new Answers(client, isInRingOrder);
      Maps.filterKeys(expected.getAsJsonObject("families").asMap(), tables::test)
          .forEach(
              (name, family) ->
                  answers.checkFamily(name, family.getAsJsonObject().getAsJsonArray("rows")));
      if (expected.has("cql")) {
        Maps.filterKeys(expected.getAsJsonObject("cql").asMap(), tables::test)
            .forEach((name, rows) -> answers.checkTable(name, rows.getAsJsonArray()));
      }
    }
  }

  /**
   * For a server that was loaded over Thrift. It may have another partitioner and hide a CQL
   * table's cells, and its times to live are what was left.
   */
  public static void checkInAnyOrder(InetSocketAddress server, JsonObject expected) {
    JsonObject shown = expected.deepCopy();
    shown.getAsJsonObject("families").remove("events");
    check(server, shown, table -> true, false);
  }

  private void checkFamily(String name, JsonArray recorded) {
    ColumnParent parent = new ColumnParent(name);
    List<JsonObject> rows = recorded.asList().stream().map(JsonElement::getAsJsonObject).toList();
    for (JsonObject row : rows) {
      Bytes key = Bytes.fromHex(row.get("key").getAsString());
      assertSameRows(
          List.of(row),
          List.of(row(key, client.call(new ModernCall.GetSlice(key, parent, EVERYTHING, ONE)))),
          name);
    }
    KeyRange ring = KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 1_000_000);
    assertSameRows(
        rows.stream().filter(row -> !row.getAsJsonArray("columns").isEmpty()).toList(),
        rows(client.call(new ModernCall.GetRangeSlices(parent, EVERYTHING, ring, ONE))),
        name + " in ring order");
    for (String state : name.equals("Users") ? List.of("UT", "TX", "NY") : List.<String>of()) {
      IndexExpression inState =
          new IndexExpression(Bytes.utf8("state"), IndexOperator.EQ, Bytes.utf8(state));
      IndexClause clause = new IndexClause(List.of(inState), Bytes.EMPTY, 100);
      assertSameRows(
          rows.stream().filter(row -> passes(row, inState)).toList(),
          rows(client.call(new ModernCall.GetIndexedSlices(parent, clause, EVERYTHING, ONE))),
          "Users in " + state);
    }
  }

  private static boolean passes(JsonObject row, IndexExpression test) {
    return row.getAsJsonArray("columns").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .anyMatch(
            column ->
                column.get("name").getAsString().equals(test.columnName().toHex())
                    && column.get("value").getAsString().equals(test.value().toHex()));
  }

  private void checkTable(String name, JsonArray recorded) {
    List<String> columns = List.copyOf(recorded.get(0).getAsJsonObject().keySet());
    Bytes query = Bytes.utf8("SELECT " + String.join(", ", columns) + " FROM " + name);
    JsonArray found = new JsonArray();
    for (CqlRow row :
        client.call(new ModernCall.ExecuteCql3Query(query, Compression.NONE, ONE)).rows()) {
      JsonObject values = new JsonObject();
      Streams.forEachPair(
          columns.stream(),
          row.columns().stream(),
          (column, cell) ->
              values.addProperty(column, cell.value() == null ? null : cell.value().toHex()));
      found.add(values);
    }
    assertSameRows(recorded.asList(), found.asList(), name);
  }

  private static List<JsonObject> rows(List<KeySlice> slices) {
    return slices.stream()
        .filter(it -> !it.columns().isEmpty())
        .map(it -> row(it.key(), it.columns()))
        .toList();
  }

  private static JsonObject row(Bytes key, List<ColumnOrSuperColumn> columns) {
    return parent("key", key, columns.stream().map(Answers::column));
  }

  private static JsonObject column(ColumnOrSuperColumn any) {
    if (any.superColumn() != null) {
      return parent("name", any.name(), any.superColumn().columns().stream().map(Answers::cell));
    }
    if (any.counterSuperColumn() != null) {
      return parent(
          "name", any.name(), any.counterSuperColumn().columns().stream().map(Answers::counter));
    }
    return any.column() != null ? cell(any.column()) : counter(any.counterColumn());
  }

  private static JsonObject parent(String field, Bytes name, Stream<JsonObject> children) {
    JsonObject json = new JsonObject();
    json.addProperty(field, name.toHex());
    json.add("columns", children.collect(JsonArray::new, JsonArray::add, JsonArray::addAll));
    return json;
  }

  private static JsonObject cell(Column column) {
    JsonObject json = new JsonObject();
    json.addProperty("name", column.name().toHex());
    json.addProperty("value", column.value().toHex());
    json.addProperty("timestamp", column.timestamp());
    if (column.ttl() != null) {
      json.addProperty("ttl", column.ttl());
    }
    return json;
  }

  private static JsonObject counter(CounterColumn column) {
    JsonObject json = new JsonObject();
    json.addProperty("name", column.name().toHex());
    json.addProperty("count", column.value());
    return json;
  }

  /** Gson would compare the timestamps as doubles. */
  private void assertSameRows(List<?> expected, List<?> found, String what) {
    assertEquals(texts(expected), texts(found), what);
  }

  private List<String> texts(List<?> rows) {
    Stream<String> texts = rows.stream().map(Object::toString);
    return (isInRingOrder
            ? texts
            : texts.map(row -> row.replaceAll("(?<=\"ttl\":)\\d+", "")).sorted())
        .toList();
  }
}
