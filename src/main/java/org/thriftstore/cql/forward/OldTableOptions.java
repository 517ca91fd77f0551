package org.thriftstore.cql.forward;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.store.cluster.driver.CqlText;

/** Turns the table options of the Thrift era into those that a cluster takes, or drops them. */
final class OldTableOptions {
  private static final Set<String> GONE =
      Set.of(
          "read_repair_chance",
          "dclocal_read_repair_chance",
          "replicate_on_write",
          "populate_io_cache_on_flush",
          "index_interval");

  private static final Set<String> GONE_FROM_COMPACTION =
      Set.of(
          "cold_reads_to_omit",
          "base_time_seconds",
          "max_sstable_age_days",
          "max_window_size_seconds");

  private final StatementScanner words;
  private final List<String> options = new ArrayList<>();

  private OldTableOptions(StatementScanner words) {
    this.words = words;
  }

  /** Takes all that follows a table's WITH, and returns the options to send in its place. */
  static List<String> translate(StatementScanner words) {
    OldTableOptions reader = new OldTableOptions(words);
    reader.option();
    while (reader.skip("and")) {
      reader.option();
    }
    reader.skip(";");
    if (!words.atEnd()) {
      throw words.unexpected("the end of the statement");
    }
    return reader.options;
  }

  private void option() {
    String name = words.peekName();
    if (name == null) {
      throw words.unexpected("a table option");
    }
    String spelling = words.take();
    if (!skip("=")) {
      options.add(phrase(spelling));
      return;
    }
    if (name.equals("id")) {
      // A table that was given another's id could be given its data too.
      throw RequestException.invalid("A gateway does not forward the choice of a table's id");
    }
    if (skip("{")) {
      mapOption(name, map());
      return;
    }
    String value = constant();
    if (name.equals("caching")) {
      options.add("caching = " + CqlText.literal(caching(CqlText.unquoted(value))));
    } else if (!GONE.contains(name)) {
      options.add(spelling + " = " + value);
    }
  }

  private void mapOption(String name, Map<String, String> map) {
    if (name.equals("compaction")) {
      map.keySet().removeAll(GONE_FROM_COMPACTION);
      map.computeIfPresent(
          "class", (key, old) -> old.replace("DateTieredCompaction", "TimeWindowCompaction"));
    } else if (name.equals("compression")) {
      translateCompression(map);
    }
    options.add(CqlText.name(name) + " = " + CqlText.literal(map));
  }

  private void translateCompression(Map<String, String> map) {
    String checkChance = map.remove("crc_check_chance");
    if (checkChance != null) {
      options.add("crc_check_chance = " + CqlNames.literal(checkChance));
    }
    rename(map, "sstable_compression", "class");
    rename(map, "chunk_length_kb", "chunk_length_in_kb");
    if (map.isEmpty() || "".equals(map.get("class"))) {
      map.clear();
      map.put("enabled", "false");
    }
  }

  private static void rename(Map<String, String> map, String old, String name) {
    String value = map.remove(old);
    if (value != null) {
      map.put(name, value);
    }
  }

  /** It was one word until 2.0, and 2.1 prints it as JSON in a string. */
  private static Map<String, String> caching(String text) {
    String word = Ascii.toUpperCase(text);
    if (word.matches("ALL|KEYS_ONLY|ROWS_ONLY|NONE")) {
      return ImmutableMap.of(
          "keys", word.matches("ALL|KEYS_ONLY") ? "ALL" : "NONE",
          "rows_per_partition", word.matches("ALL|ROWS_ONLY") ? "ALL" : "NONE");
    }
    try {
      return CatalogCodec.textMap(JsonParser.parseString(text));
    } catch (RuntimeException e) {
      throw new RequestException(
          RequestException.Kind.CONFIGURATION, "Invalid caching: " + text, e);
    }
  }

  private Map<String, String> map() {
    Map<String, String> map = new LinkedHashMap<>();
    while (!skip("}")) {
      if (!map.isEmpty() && !skip(",")) {
        throw words.unexpected("}");
      }
      String key = constant();
      if (!skip(":")) {
        throw words.unexpected(":");
      }
      map.put(CqlText.unquoted(key), CqlText.unquoted(constant()));
    }
    return map;
  }

  /** A constant. One such as 1.5e-3 is several tokens. */
  private String constant() {
    String text = skip("-") ? "-" : "";
    if (!words.peek().matches("(?s) ?['\\w].*")) {
      throw words.unexpected("a value");
    }
    text += words.take().strip();
    if (text.matches("-?[\\d.]+[eE]") && (words.peek().equals("-") || words.peek().equals("+"))) {
      text += words.take() + words.take();
    }
    return text;
  }

  /** The rest of COMPACT STORAGE or CLUSTERING ORDER BY. */
  private String phrase(String firstWord) {
    StringBuilder phrase = new StringBuilder(firstWord);
    while (!words.atEnd() && !words.peek().equals("and") && !words.peek().equals(";")) {
      phrase.append(' ').append(words.take());
    }
    return phrase.toString();
  }

  private boolean skip(String word) {
    boolean found = words.peek().equals(word);
    if (found) {
      words.take();
    }
    return found;
  }
}
