package org.thriftstore.model.schema;

import com.google.common.collect.ImmutableSortedMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every stored keyspace, listed by name.
 *
 * @param configured the file's keyspaces at the last start, which tell an edit of the file from a
 *     change at run time
 * @param takenOverFrom the Cassandra release that the data came from, such as 3.11.19, or empty.
 *     Its clients expect its ways
 * @param mirrorStage that of the mirror which is still filling the data, or empty if it is whole
 */
public record Catalog(
    Map<String, Keyspace> keyspaces,
    Map<String, Keyspace> configured,
    String takenOverFrom,
    String mirrorStage) {
  public static final Catalog EMPTY = new Catalog(Map.of());

  public Catalog {
    keyspaces = ImmutableSortedMap.copyOf(keyspaces);
    configured = ImmutableSortedMap.copyOf(configured);
  }

  public Catalog(
      Map<String, Keyspace> keyspaces, Map<String, Keyspace> configured, String takenOverFrom) {
    this(keyspaces, configured, takenOverFrom, "");
  }

  public Catalog(Map<String, Keyspace> keyspaces) {
    this(keyspaces, Map.of(), "");
  }

  public @Nullable Table table(String keyspaceName, String tableName) {
    Keyspace keyspace = keyspaces.get(keyspaceName);
    return keyspace == null ? null : keyspace.tables().get(tableName);
  }

  /** The tables whose cells an engine must keep. */
  public List<Table> storedTables() {
    return keyspaces.values().stream()
        .flatMap(keyspace -> keyspace.tables().values().stream())
        .toList();
  }

  /** Adds the keyspace, or replaces the one of its name. */
  public Catalog with(Keyspace keyspace) {
    Map<String, Keyspace> changed = new HashMap<>(keyspaces);
    changed.put(keyspace.name(), keyspace);
    return withKeyspaces(changed);
  }

  public Catalog without(String keyspaceName) {
    Map<String, Keyspace> changed = new HashMap<>(keyspaces);
    changed.remove(keyspaceName);
    return withKeyspaces(changed);
  }

  public Catalog withKeyspaces(Map<String, Keyspace> others) {
    return new Catalog(others, configured, takenOverFrom, mirrorStage);
  }

  public Catalog withConfigured(Map<String, Keyspace> others) {
    return new Catalog(keyspaces, others, takenOverFrom, mirrorStage);
  }

  public Catalog withMirrorStage(String stage) {
    return new Catalog(keyspaces, configured, takenOverFrom, stage);
  }
}
