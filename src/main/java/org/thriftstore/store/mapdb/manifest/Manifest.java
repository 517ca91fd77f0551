package org.thriftstore.store.mapdb.manifest;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.CatalogCodec;

/**
 * Everything that a start needs to find the data. {@link ManifestFile} keeps it.
 *
 * @param logDirectory where the log was, or null if every write is in a data file
 * @param firstSegment the oldest log segment with writes that no data file has
 * @param nextNumber above every tree's id and every file's number
 */
public record Manifest(
    UUID storeId,
    String partitioner,
    @Nullable String logDirectory,
    long firstSegment,
    long nextNumber,
    Catalog catalog,
    List<TreeFiles> trees) {

  /** The files of a table's rows or, with an index's identity, of that index. */
  public record TreeFiles(long id, UUID table, @Nullable String index, List<Long> files) {}

  String toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("storeId", storeId.toString());
    json.addProperty("partitioner", partitioner);
    json.addProperty("logDirectory", logDirectory);
    json.addProperty("firstSegment", firstSegment);
    json.addProperty("nextNumber", nextNumber);
    JsonArray treesJson = new JsonArray();
    for (TreeFiles tree : trees) {
      JsonObject treeJson = new JsonObject();
      treeJson.addProperty("id", tree.id);
      treeJson.addProperty("table", tree.table.toString());
      treeJson.addProperty("index", tree.index);
      JsonArray files = new JsonArray();
      tree.files.forEach(files::add);
      treeJson.add("files", files);
      treesJson.add(treeJson);
    }
    json.add("trees", treesJson);
    json.add("catalog", JsonParser.parseString(CatalogCodec.toJson(catalog)));
    return json.toString();
  }

  static Manifest fromJson(String text) {
    JsonObject json = JsonParser.parseString(text).getAsJsonObject();
    List<TreeFiles> trees = new ArrayList<>();
    for (JsonElement element : json.getAsJsonArray("trees")) {
      JsonObject tree = element.getAsJsonObject();
      trees.add(
          new TreeFiles(
              tree.get("id").getAsLong(),
              UUID.fromString(tree.get("table").getAsString()),
              textOrNull(tree.get("index")),
              tree.getAsJsonArray("files").asList().stream().map(JsonElement::getAsLong).toList()));
    }
    return new Manifest(
        UUID.fromString(json.get("storeId").getAsString()),
        json.get("partitioner").getAsString(),
        textOrNull(json.get("logDirectory")),
        json.get("firstSegment").getAsLong(),
        json.get("nextNumber").getAsLong(),
        CatalogCodec.fromJson(json.get("catalog").toString()),
        trees);
  }

  private static @Nullable String textOrNull(JsonElement element) {
    return element.isJsonNull() ? null : element.getAsString();
  }
}
