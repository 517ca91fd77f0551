package org.thriftstore.model.schema;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A secondary index as its creator declared it. {@link Index} is what it means to an engine.
 *
 * @param declaredOptions null if they were left unset, which reads back otherwise than empty ones
 */
public record IndexDefinition(
    String name, Kind kind, @Nullable Map<String, String> declaredOptions) {
  /** The option that makes an index on a map hold its keys in place of its values. */
  public static final String MAP_KEYS_OPTION = "index_keys";

  /** The option that makes an index on a map hold each key together with its value. */
  public static final String MAP_ENTRIES_OPTION = "index_keys_and_values";

  /** The option that Cassandra gives every other index on a multi-cell collection. */
  public static final String VALUES_OPTION = "index_values";

  /** Cassandra's index types. */
  public enum Kind {
    KEYS,
    CUSTOM,
    COMPOSITES
  }

  public IndexDefinition {
    declaredOptions = declaredOptions == null ? null : Map.copyOf(declaredOptions);
  }

  public Map<String, String> options() {
    return declaredOptions == null ? Map.of() : declaredOptions;
  }
}
