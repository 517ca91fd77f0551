package org.thriftstore.db;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;

/** The tables that are worked out at each read, by their qualified names, and their keyspaces. */
record VirtualSchema(Map<String, VirtualTable> tables, Keyspace system, Keyspace traces) {
  static VirtualSchema of(List<VirtualTable> tables) {
    return new VirtualSchema(
        Maps.uniqueIndex(tables, table -> table.definition().qualifiedName()),
        keyspace(Database.SYSTEM_KEYSPACE, tables),
        keyspace(Database.TRACES_KEYSPACE, tables));
  }

  private static Keyspace keyspace(String name, List<VirtualTable> tables) {
    return new Keyspace(
        name,
        SchemaRules.qualifiedStrategy("LocalStrategy"),
        Map.of(),
        true,
        tables.stream()
            .map(VirtualTable::definition)
            .filter(table -> table.keyspace().equals(name))
            .collect(Collectors.toMap(Table::name, table -> table)));
  }
}
