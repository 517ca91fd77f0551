package org.thriftstore.model.schema;

import com.google.common.collect.ImmutableSortedMap;
import java.util.HashMap;
import java.util.Map;

/**
 * A keyspace and its tables, which are listed by name.
 *
 * @param strategyOptions the replication settings, {@code replication_factor} among them
 */
public record Keyspace(
    String name,
    String strategyClass,
    Map<String, String> strategyOptions,
    boolean durableWrites,
    Map<String, Table> tables) {

  public Keyspace {
    strategyOptions = ImmutableSortedMap.copyOf(strategyOptions);
    tables = ImmutableSortedMap.copyOf(tables);
  }

  /** Adds the table, or replaces the one of its name. */
  public Keyspace with(Table table) {
    Map<String, Table> changed = new HashMap<>(tables);
    changed.put(table.name(), table);
    return withTables(changed);
  }

  public Keyspace without(String tableName) {
    Map<String, Table> changed = new HashMap<>(tables);
    changed.remove(tableName);
    return withTables(changed);
  }

  public Keyspace withTables(Map<String, Table> newTables) {
    return new Keyspace(name, strategyClass, strategyOptions, durableWrites, newTables);
  }
}
