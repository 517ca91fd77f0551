package org.thriftstore.store.cluster.catalog;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.SystemSchemaRows;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.mapping.Unservable;
import org.thriftstore.store.cluster.mapping.UpgradedTables;
import org.thriftstore.store.cluster.write.LockTable;

/**
 * The cluster's schema at one version, as Thrift sees it.
 *
 * @param mappings of the tables that can be served, by their qualified names
 * @param storedTables all tables, by the same
 */
public record ClusterSchema(
    UUID version,
    Catalog catalog,
    Map<String, TableMapping> mappings,
    Map<String, SystemSchemaRows> storedTables) {

  private static final Set<String> CLUSTER_KEYSPACES =
      Set.of(
          "system",
          "system_auth",
          "system_cluster_metadata",
          "system_distributed",
          "system_schema",
          "system_traces",
          "system_views",
          "system_virtual_schema");

  /** Whether a keyspace is the cluster's own, which holds its passwords among other things. */
  public static boolean belongsToCluster(String keyspace) {
    return CLUSTER_KEYSPACES.contains(Ascii.toLowerCase(keyspace));
  }

  /**
   * Puts each table in its keyspace; one that cannot be served is listed with the reason.
   *
   * @param found the keyspaces, with their tables as CQL sees them
   */
  static ClusterSchema of(
      UUID version, Collection<Keyspace> found, List<SystemSchemaRows> tables, Catalog configured) {
    Catalog asCql = new Catalog(Maps.uniqueIndex(found, Keyspace::name));
    Map<String, Map<String, Table>> definitions = new HashMap<>();
    Map<String, TableMapping> mappings = new HashMap<>();
    Map<String, SystemSchemaRows> storedTables = new HashMap<>();
    for (SystemSchemaRows table : tables) {
      storedTables.put(table.keyspace() + "." + table.name(), table);
      if (table.name().equals(LockTable.TABLE)) {
        continue;
      }
      Table declared = configured.table(table.keyspace(), table.name());
      Table definition;
      try {
        TableMapping mapping =
            GatewayTables.isOne(table)
                ? GatewayTables.mappingOf(table)
                : UpgradedTables.mappingOf(table, declared == null ? null : declared.comparator());
        definition = mapping.definition();
        mappings.put(definition.qualifiedName(), mapping);
      } catch (Unservable e) {
        String refusal =
            "Table %s.%s cannot be served as a column family, because %s"
                .formatted(table.keyspace(), table.name(), e.getMessage());
        Table described = asCql.table(table.keyspace(), table.name());
        // Tools learn a CQL table's columns from the gateway's schema tables.
        definition =
            described != null && described.layout() == Layout.CQL
                ? refused(described, refusal)
                : placeholder(table, refusal);
      }
      definitions
          .computeIfAbsent(table.keyspace(), absent -> new HashMap<>())
          .put(table.name(), definition);
    }
    Map<String, Keyspace> keyspaces = new HashMap<>();
    for (Keyspace keyspace : found) {
      keyspaces.put(
          keyspace.name(),
          keyspace.withTables(definitions.getOrDefault(keyspace.name(), Map.of())));
    }
    return new ClusterSchema(version, new Catalog(keyspaces), mappings, storedTables);
  }

  private static Table refused(Table table, String refusal) {
    Map<String, String> options = new HashMap<>(table.options());
    options.put(Table.REFUSAL_OPTION, refusal);
    return new Table(
        table.id(),
        table.keyspace(),
        table.name(),
        table.layout(),
        table.keyType(),
        table.comparator(),
        table.defaultValueType(),
        table.columns(),
        table.gcGraceSeconds(),
        table.defaultTtlSeconds(),
        options,
        Map.of());
  }

  private static Table placeholder(SystemSchemaRows table, String refusal) {
    return new Table(
        table.id(),
        table.keyspace(),
        table.name(),
        Layout.DENSE,
        Types.BYTES,
        Types.BYTES,
        Types.BYTES,
        List.of(),
        table.gcGraceSeconds(),
        table.defaultTtlSeconds(),
        Map.of(Table.REFUSAL_OPTION, refusal),
        Map.of());
  }

  /** The mapping of that very table, and not of a later one of its name. */
  public TableMapping mappingOf(Table table) {
    TableMapping mapping = mappings.get(table.qualifiedName());
    if (mapping != null && mapping.definition().id().equals(table.id())) {
      return mapping;
    }
    String refusal = table.refusal();
    throw RequestException.invalid(
        refusal == null ? "unconfigured columnfamily " + table.name() : refusal);
  }
}
