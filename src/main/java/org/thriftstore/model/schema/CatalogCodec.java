package org.thriftstore.model.schema;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.tuple.UserType;

/** The catalog as JSON. The field names are a disk format, and equal catalogs give equal text. */
public final class CatalogCodec {
  private CatalogCodec() {}

  public static String toJson(Catalog catalog) {
    JsonObject json = new JsonObject();
    json.add("keyspaces", array(catalog.keyspaces().values(), CatalogCodec::keyspaceToJson));
    json.add("configured", array(catalog.configured().values(), CatalogCodec::keyspaceToJson));
    if (!catalog.takenOverFrom().isEmpty()) {
      json.addProperty("takenOverFrom", catalog.takenOverFrom());
    }
    if (!catalog.mirrorStage().isEmpty()) {
      json.addProperty("mirrorStage", catalog.mirrorStage());
    }
    return json.toString();
  }

  /**
   * The inverse of {@link #toJson}.
   *
   * @throws RuntimeException if the text is no catalog
   */
  public static Catalog fromJson(String text) {
    JsonElement json = JsonParser.parseString(text);
    return new Catalog(
        byName(list(field(json, "keyspaces"), CatalogCodec::keyspace), Keyspace::name),
        byName(list(field(json, "configured"), CatalogCodec::keyspace), Keyspace::name),
        json.getAsJsonObject().has("takenOverFrom") ? text(json, "takenOverFrom") : "",
        json.getAsJsonObject().has("mirrorStage") ? text(json, "mirrorStage") : "");
  }

  private static JsonObject keyspaceToJson(Keyspace keyspace) {
    JsonObject json = new JsonObject();
    json.addProperty("name", keyspace.name());
    json.addProperty("strategy", keyspace.strategyClass());
    json.add("strategyOptions", textMapToJson(keyspace.strategyOptions()));
    json.addProperty("durableWrites", keyspace.durableWrites());
    json.add("tables", array(keyspace.tables().values(), CatalogCodec::tableToJson));
    if (!keyspace.types().isEmpty()) {
      JsonArray types = new JsonArray();
      keyspace.types().values().forEach(type -> types.add(type.className()));
      json.add("types", types);
    }
    return json;
  }

  private static Keyspace keyspace(JsonElement json) {
    return new Keyspace(
        text(json, "name"),
        text(json, "strategy"),
        textMap(field(json, "strategyOptions")),
        field(json, "durableWrites").getAsBoolean(),
        byName(list(field(json, "tables"), CatalogCodec::tableFromJson), Table::name),
        byName(userTypes(json.getAsJsonObject().get("types")), UserType::name));
  }

  private static List<UserType> userTypes(@Nullable JsonElement json) {
    return json == null
        ? List.of()
        : list(json, it -> (UserType) TypeParser.parseStored(it.getAsString()));
  }

  /** One table's part of the catalog. */
  public static JsonObject tableToJson(Table table) {
    JsonObject json = new JsonObject();
    json.addProperty("id", table.id().toString());
    json.addProperty("keyspace", table.keyspace());
    json.addProperty("name", table.name());
    json.addProperty("layout", table.layout().name());
    json.addProperty("keyType", table.keyType().className());
    json.addProperty("comparator", table.comparator().className());
    json.addProperty("defaultValueType", table.defaultValueType().className());
    json.add("columns", array(table.columns(), CatalogCodec::columnToJson));
    json.addProperty("gcGraceSeconds", table.gcGraceSeconds());
    json.addProperty("defaultTtlSeconds", table.defaultTtlSeconds());
    json.add("options", textMapToJson(table.options()));
    JsonObject dropped = new JsonObject();
    table.droppedColumns().forEach((name, time) -> dropped.addProperty(name.toHex(), time));
    json.add("droppedColumns", dropped);
    return json;
  }

  /** The inverse of {@link #tableToJson}. */
  public static Table tableFromJson(JsonElement json) {
    Map<Bytes, Long> dropped = new HashMap<>();
    textMap(field(json, "droppedColumns"))
        .forEach((name, time) -> dropped.put(Bytes.fromHex(name), Long.parseLong(time)));
    return new Table(
        UUID.fromString(text(json, "id")),
        text(json, "keyspace"),
        text(json, "name"),
        Layout.valueOf(text(json, "layout")),
        type(json, "keyType"),
        type(json, "comparator"),
        type(json, "defaultValueType"),
        list(field(json, "columns"), CatalogCodec::column),
        field(json, "gcGraceSeconds").getAsInt(),
        field(json, "defaultTtlSeconds").getAsInt(),
        textMap(field(json, "options")),
        dropped);
  }

  private static JsonObject columnToJson(DeclaredColumn column) {
    JsonObject json = new JsonObject();
    json.addProperty("name", column.name().toHex());
    json.addProperty("type", column.type().className());
    if (column.type() instanceof UserType && column.type().isMultiCell()) {
      json.addProperty("multiCell", true);
    }
    json.addProperty("role", column.role().name());
    json.addProperty("position", column.position());
    if (column.index() != null) {
      JsonObject index = new JsonObject();
      index.addProperty("name", column.index().name());
      index.addProperty("kind", column.index().kind().name());
      if (column.index().declaredOptions() != null) {
        index.add("options", textMapToJson(column.index().options()));
      }
      json.add("index", index);
    }
    return json;
  }

  private static DeclaredColumn column(JsonElement json) {
    JsonElement index = json.getAsJsonObject().get("index");
    DataType type = type(json, "type");
    return new DeclaredColumn(
        Bytes.fromHex(text(json, "name")),
        json.getAsJsonObject().has("multiCell") ? ((UserType) type).multiCell() : type,
        DeclaredColumn.Role.valueOf(text(json, "role")),
        field(json, "position").getAsInt(),
        index == null ? null : index(index));
  }

  private static IndexDefinition index(JsonElement json) {
    JsonElement options = json.getAsJsonObject().get("options");
    return new IndexDefinition(
        text(json, "name"),
        IndexDefinition.Kind.valueOf(text(json, "kind")),
        options == null ? null : textMap(options));
  }

  /** A map of text as a JSON object, with its keys in order. */
  public static JsonObject textMapToJson(Map<String, String> map) {
    JsonObject json = new JsonObject();
    new TreeMap<>(map).forEach(json::addProperty);
    return json;
  }

  /** The inverse of {@link #textMapToJson}. */
  public static Map<String, String> textMap(JsonElement json) {
    Map<String, String> map = new TreeMap<>();
    json.getAsJsonObject().asMap().forEach((key, value) -> map.put(key, value.getAsString()));
    return map;
  }

  private static <T> JsonArray array(Collection<T> items, Function<T, JsonObject> encoder) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(encoder.apply(item)));
    return array;
  }

  private static <T> List<T> list(JsonElement array, Function<JsonElement, T> decoder) {
    return array.getAsJsonArray().asList().stream().map(decoder).toList();
  }

  private static <T> Map<String, T> byName(List<T> items, Function<T, String> name) {
    return items.stream().collect(Collectors.toMap(name, item -> item));
  }

  private static DataType type(JsonElement json, String name) {
    return TypeParser.parseStored(text(json, name));
  }

  private static String text(JsonElement json, String name) {
    return field(json, name).getAsString();
  }

  private static JsonElement field(JsonElement json, String name) {
    JsonElement field = json.getAsJsonObject().get(name);
    if (field == null) {
      throw new JsonParseException("The catalog lacks the field " + name);
    }
    return field;
  }
}
