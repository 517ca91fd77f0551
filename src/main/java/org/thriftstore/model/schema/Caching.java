package org.thriftstore.model.schema;

import static org.thriftstore.model.schema.TableOption.CACHING;
import static org.thriftstore.model.schema.TableOption.CELLS_PER_ROW_TO_CACHE;

import com.google.common.base.Ascii;
import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.RequestException;

/** Reads a table's caching option in each of its spellings. It has no effect, but reads back. */
public final class Caching {
  private Caching() {}

  /** Takes ALL, KEYS_ONLY, ROWS_ONLY or NONE, or the map as JSON. */
  public static void set(TableBuilder table, String text) {
    set(
        table,
        switch (Ascii.toUpperCase(text)) {
          case "ALL" -> Map.of("keys", "ALL", "rows_per_partition", "ALL");
          case "KEYS_ONLY" -> Map.of("keys", "ALL");
          case "ROWS_ONLY" -> Map.of("rows_per_partition", "ALL");
          case "NONE" -> Map.of();
          default -> fromJson(text);
        });
  }

  /** The form in which Cassandra 2.1's own tools describe a table. */
  private static Map<String, String> fromJson(String json) {
    try {
      Map<String, String> settings =
          new Gson().fromJson(json, new TypeToken<Map<String, String>>() {});
      return settings == null ? Map.of() : settings;
    } catch (JsonParseException e) {
      throw misconfigured("caching must be a map, or ALL, KEYS_ONLY, ROWS_ONLY or NONE");
    }
  }

  /** Takes the settings {@code keys} and {@code rows_per_partition}. */
  public static void set(TableBuilder table, Map<String, String> settings) {
    if (!Set.of("keys", "rows_per_partition").containsAll(settings.keySet())) {
      throw misconfigured(
          "Only supported CachingOptions parameters are 'keys' and 'rows_per_partition'");
    }
    String keys = Ascii.toUpperCase(String.valueOf(settings.getOrDefault("keys", "NONE")));
    String rows =
        Ascii.toUpperCase(String.valueOf(settings.getOrDefault("rows_per_partition", "NONE")));
    if (!keys.matches("ALL|NONE")) {
      throw misconfigured("'keys' can only have values 'ALL' or 'NONE'");
    }
    if (!rows.matches("ALL|NONE|\\d+")) {
      throw misconfigured("'rows_per_partition' can only have values 'ALL', 'NONE' or be numeric.");
    }
    if (rows.equals("NONE")) {
      table.option(CACHING, keys.equals("ALL") ? "KEYS_ONLY" : "NONE");
      table.option(CELLS_PER_ROW_TO_CACHE, null);
    } else {
      table.option(CACHING, keys.equals("ALL") ? "ALL" : "ROWS_ONLY");
      table.option(CELLS_PER_ROW_TO_CACHE, rows);
    }
  }

  private static RequestException misconfigured(String message) {
    return new RequestException(RequestException.Kind.CONFIGURATION, message);
  }
}
