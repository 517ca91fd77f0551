package org.thriftstore.store.mapdb.manifest;

import com.google.common.collect.Maps;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.CatalogCodec;

/** A manifest and its edits as JSON. The field names are a disk format. */
final class ManifestCodec {
  private ManifestCodec() {}

  static String encode(Manifest manifest) {
    JsonObject json = new JsonObject();
    json.addProperty("storeId", manifest.storeId().toString());
    json.addProperty("partitioner", manifest.partitioner());
    addShared(json, manifest.progress(), manifest.trees());
    addCatalog(json, manifest.catalog());
    return json.toString();
  }

  static String encode(ManifestEdit edit) {
    JsonObject json = new JsonObject();
    addShared(json, edit.progress(), edit.trees());
    json.add("droppedTrees", array(edit.droppedTrees(), JsonPrimitive::new));
    CatalogEdit catalog = edit.catalog();
    if (!catalog.equals(CatalogEdit.NONE)) {
      addCatalog(json, catalog.changed());
      json.add("droppedKeyspaces", array(catalog.droppedKeyspaces(), JsonPrimitive::new));
      JsonObject tables = new JsonObject();
      catalog
          .droppedTables()
          .forEach((keyspace, names) -> tables.add(keyspace, array(names, JsonPrimitive::new)));
      json.add("droppedTables", tables);
    }
    return json.toString();
  }

  private static void addCatalog(JsonObject json, Catalog catalog) {
    json.add("catalog", JsonParser.parseString(CatalogCodec.toJson(catalog)));
  }

  private static void addShared(
      JsonObject json, Manifest.Progress progress, List<Manifest.TreeFiles> trees) {
    json.addProperty("generation", progress.generation());
    json.addProperty("logDirectory", progress.log().directory());
    json.addProperty("firstSegment", progress.log().firstSegment());
    json.addProperty("nextNumber", progress.nextNumber());
    json.addProperty("lastTimestamp", progress.lastTimestamp());
    json.add("trees", array(trees, ManifestCodec::encode));
  }

  private static JsonObject encode(Manifest.TreeFiles tree) {
    JsonObject json = new JsonObject();
    json.addProperty("id", tree.id());
    json.addProperty("table", tree.table().toString());
    json.addProperty("index", tree.index());
    if (tree.building()) {
      json.addProperty("building", true);
    }
    json.add("files", array(tree.files(), JsonPrimitive::new));
    return json;
  }

  /** Null if the text is an edit. */
  static @Nullable Manifest decodeManifest(String text) {
    JsonObject json = JsonParser.parseString(text).getAsJsonObject();
    if (!json.has("storeId")) {
      return null;
    }
    return new Manifest(
        UUID.fromString(json.get("storeId").getAsString()),
        json.get("partitioner").getAsString(),
        progress(json),
        catalog(json),
        list(json.get("trees"), ManifestCodec::tree));
  }

  static ManifestEdit decodeEdit(String text) {
    JsonObject json = JsonParser.parseString(text).getAsJsonObject();
    return new ManifestEdit(
        progress(json),
        json.has("catalog") ? catalogEdit(json) : CatalogEdit.NONE,
        list(json.get("trees"), ManifestCodec::tree),
        list(json.get("droppedTrees"), JsonElement::getAsLong));
  }

  private static CatalogEdit catalogEdit(JsonObject json) {
    return new CatalogEdit(
        catalog(json),
        list(json.get("droppedKeyspaces"), JsonElement::getAsString),
        Maps.transformValues(
            json.getAsJsonObject("droppedTables").asMap(),
            names -> list(names, JsonElement::getAsString)));
  }

  private static Catalog catalog(JsonObject json) {
    return CatalogCodec.fromJson(json.get("catalog").toString());
  }

  private static Manifest.Progress progress(JsonObject json) {
    boolean isFormat1 = !json.has("generation");
    return new Manifest.Progress(
        isFormat1 ? 0 : json.get("generation").getAsLong(),
        new Manifest.LogStart(
            textOrNull(json.get("logDirectory")), json.get("firstSegment").getAsLong()),
        json.get("nextNumber").getAsLong(),
        isFormat1 ? 0 : json.get("lastTimestamp").getAsLong());
  }

  private static Manifest.TreeFiles tree(JsonElement element) {
    JsonObject json = element.getAsJsonObject();
    return new Manifest.TreeFiles(
        json.get("id").getAsLong(),
        UUID.fromString(json.get("table").getAsString()),
        textOrNull(json.get("index")),
        json.has("building"),
        list(json.get("files"), JsonElement::getAsLong));
  }

  private static @Nullable String textOrNull(JsonElement element) {
    return element.isJsonNull() ? null : element.getAsString();
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> encoder) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(encoder.apply(item)));
    return array;
  }

  private static <T> List<T> list(JsonElement array, Function<JsonElement, T> decoder) {
    return array.getAsJsonArray().asList().stream().map(decoder).toList();
  }
}
