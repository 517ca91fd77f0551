package org.thriftstore.model.schema;

import com.google.common.collect.ImmutableSortedMap;
import java.util.HashMap;
import java.util.Map;
import org.thriftstore.model.types.tuple.UserType;

/**
 * A keyspace, with its tables and user types, which are listed by name.
 *
 * @param strategyOptions the replication settings, {@code replication_factor} among them
 * @param types all frozen. A table's columns hold copies of those that they use.
 */
public record Keyspace(
    String name,
    String strategyClass,
    Map<String, String> strategyOptions,
    boolean durableWrites,
    Map<String, Table> tables,
    Map<String, UserType> types) {
  public Keyspace {
    strategyOptions = ImmutableSortedMap.copyOf(strategyOptions);
    tables = ImmutableSortedMap.copyOf(tables);
    types = ImmutableSortedMap.copyOf(types);
  }

  /** A keyspace without user types. */
  public Keyspace(
      String name,
      String strategyClass,
      Map<String, String> strategyOptions,
      boolean durableWrites,
      Map<String, Table> tables) {
    this(name, strategyClass, strategyOptions, durableWrites, tables, Map.of());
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
    return new Keyspace(name, strategyClass, strategyOptions, durableWrites, newTables, types);
  }

  public Keyspace withTypes(Map<String, UserType> newTypes) {
    return new Keyspace(name, strategyClass, strategyOptions, durableWrites, tables, newTypes);
  }

  /** The same tables and types under other settings. */
  public Keyspace withSettings(String strategy, Map<String, String> options, boolean durable) {
    return new Keyspace(name, strategy, options, durable, tables, types);
  }
}
