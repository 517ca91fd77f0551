package org.thriftstore.model.schema.rows;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;

/**
 * One row of a schema table.
 *
 * @param values by column name, the primary key's too, and without the columns that are null. A
 *     collection is one value, as Thrift's CQL calls give it: with counts and lengths of two bytes
 *     or of four
 */
public record SchemaRow(Map<String, Bytes> values) {
  public SchemaRow {
    values = Map.copyOf(values);
  }

  /** The keyspace that the row describes. Cassandra 1.1 has other names for the column. */
  public String keyspace() {
    return firstText("keyspace_name", "keyspace", "name");
  }

  String table() {
    return firstText("table_name", "columnfamily_name", "columnfamily");
  }

  String column() {
    return firstText("column_name", "column");
  }

  boolean has(String column) {
    return values.containsKey(column);
  }

  Bytes bytes(String column) {
    return values.getOrDefault(column, Bytes.EMPTY);
  }

  String text(String column) {
    return bytes(column).toUtf8();
  }

  /** The value as its type prints it, or null if there is none. */
  @Nullable String formatted(String column, DataType type) {
    return has(column) && (type.equals(Types.UTF8) || !bytes(column).isEmpty())
        ? type.format(checked(column, type))
        : null;
  }

  int number(String column, int otherwise) {
    return bytes(column).isEmpty() ? otherwise : checked(column, Types.INT32).intAt(0);
  }

  boolean flag(String column, boolean otherwise) {
    return bytes(column).isEmpty() ? otherwise : bytes(column).byteAt(0) != 0;
  }

  UUID uuid(String column) {
    Bytes value = checked(column, Types.UUID);
    return new UUID(value.longAt(0), value.longAt(Long.BYTES));
  }

  /** A text column that holds a JSON object, or null if it has none or says {@code null}. */
  @Nullable Map<String, String> jsonMap(String column) {
    JsonElement json = JsonParser.parseString(text(column));
    if (json.isJsonNull()) {
      return null;
    }
    json.getAsJsonObject().asMap().values().removeIf(JsonElement::isJsonNull);
    return CatalogCodec.textMap(json);
  }

  List<String> texts(String column) {
    return parts(column, 1).stream().map(Bytes::toUtf8).toList();
  }

  Map<String, Bytes> map(String column) {
    Map<String, Bytes> map = new TreeMap<>();
    Lists.partition(parts(column, 2), 2)
        .forEach(entry -> map.put(entry.get(0).toUtf8(), entry.get(1)));
    return map;
  }

  Map<String, String> textMap(String column) {
    return new TreeMap<>(Maps.transformValues(map(column), Bytes::toUtf8));
  }

  private List<Bytes> parts(String column, int partsPerEntry) {
    Bytes value = bytes(column);
    return value.isEmpty() ? List.of() : CollectionFormat.of(value).unpack(value, partsPerEntry);
  }

  private Bytes checked(String column, DataType type) {
    type.validate(bytes(column));
    return bytes(column);
  }

  private String firstText(String... columns) {
    return Arrays.stream(columns).filter(this::has).findFirst().map(this::text).orElse("");
  }
}
