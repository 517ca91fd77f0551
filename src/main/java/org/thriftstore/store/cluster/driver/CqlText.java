package org.thriftstore.store.cluster.driver;

import java.util.Map;
import java.util.stream.Collectors;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.Table;

/** Quotes the names and settings that a statement cannot bind. */
public final class CqlText {
  private CqlText() {}

  public static String name(String name) {
    return CqlNames.quoted(name);
  }

  public static String name(String keyspace, String name) {
    return name(keyspace) + "." + name(name);
  }

  /** The options of a table that take effect in the cluster. */
  public static String settings(Table table, String comment) {
    return "gc_grace_seconds = %s AND default_time_to_live = %s AND comment = %s"
        .formatted(table.gcGraceSeconds(), table.defaultTtlSeconds(), CqlNames.literal(comment));
  }

  /** A name or a string without its quotes, if it has any. */
  public static String unquoted(String word) {
    String quote = word.startsWith("'") ? "'" : "\"";
    return word.length() > 1 && word.startsWith(quote) && word.endsWith(quote)
        ? word.substring(1, word.length() - 1).replace(quote + quote, quote)
        : word;
  }

  public static String literal(Map<String, String> map) {
    return map.entrySet().stream()
        .map(entry -> CqlNames.literal(entry.getKey()) + ": " + CqlNames.literal(entry.getValue()))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
