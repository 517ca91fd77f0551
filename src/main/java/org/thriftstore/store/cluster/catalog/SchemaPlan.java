package org.thriftstore.store.cluster.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.mapping.UpgradedTables;
import org.thriftstore.store.cluster.write.LockTable;

/** The statements that take a cluster to another catalog. What it would refuse is refused here. */
final class SchemaPlan {
  private static final Map<String, String> STRATEGIES =
      Map.of(
          "RackUnawareStrategy", "SimpleStrategy",
          "SimpleStrategy", "SimpleStrategy",
          "NetworkTopologyStrategy", "NetworkTopologyStrategy");

  private final ClusterSchema schema;
  private final String indexClause;
  private final List<String> statements = new ArrayList<>();
  private final List<Table> indexedTables = new ArrayList<>();

  /** The {@code indexClause} ends each CREATE INDEX. */
  SchemaPlan(ClusterSchema schema, Catalog target, String indexClause) {
    this.schema = schema;
    this.indexClause = indexClause;
    Map<String, Keyspace> current = schema.catalog().keyspaces();
    for (Keyspace keyspace : target.keyspaces().values()) {
      planKeyspace(current.get(keyspace.name()), keyspace);
    }
    for (String name : current.keySet()) {
      if (!target.keyspaces().containsKey(name)) {
        statements.add("DROP KEYSPACE " + CqlText.name(name));
      }
    }
  }

  List<String> statements() {
    return statements;
  }

  /** The tables that are made or changed, and have indexes afterwards. */
  List<Table> indexedTables() {
    return indexedTables;
  }

  private void planKeyspace(@Nullable Keyspace current, Keyspace target) {
    if (ClusterSchema.belongsToCluster(target.name())) {
      throw refusal("The keyspace " + target.name() + " belongs to the cluster");
    }
    if (current == null || !current.withTables(target.tables()).equals(target)) {
      statements.add(
          "%s KEYSPACE %s WITH replication = %s AND durable_writes = %s"
              .formatted(
                  current == null ? "CREATE" : "ALTER",
                  CqlText.name(target.name()),
                  CqlText.literal(replicationOf(target)),
                  target.durableWrites()));
    }
    Map<String, Table> kept = new TreeMap<>();
    for (Table table : current == null ? List.<Table>of() : current.tables().values()) {
      Table successor = target.tables().get(table.name());
      if (successor != null && successor.id().equals(table.id())) {
        kept.put(table.name(), table);
      } else {
        statements.add("DROP TABLE " + CqlText.name(table.keyspace(), table.name()));
      }
    }
    for (Table table : target.tables().values()) {
      planTable(kept.get(table.name()), table);
    }
  }

  private void planTable(@Nullable Table current, Table target) {
    if (target.equals(current)) {
      return;
    }
    if (target.name().equals(LockTable.TABLE)) {
      throw refusal("The name " + target.name() + " is kept for the gateway's own use");
    }
    if (current == null) {
      statements.addAll(GatewayTables.create(target, indexClause));
    } else {
      TableMapping mapping = schema.mappingOf(current);
      statements.addAll(
          mapping.isMadeByGateway()
              ? GatewayTables.alter(mapping, target, indexClause)
              : UpgradedTables.alter(mapping, target, indexClause));
    }
    if (!target.indexes().isEmpty()) {
      indexedTables.add(target);
    }
  }

  private static Map<String, String> replicationOf(Keyspace keyspace) {
    String strategy = keyspace.strategyClass();
    String successor = STRATEGIES.get(strategy.substring(strategy.lastIndexOf('.') + 1));
    if (successor == null) {
      throw refusal(
          ("The cluster has nothing that places replicas as %s does. Use SimpleStrategy or"
                  + " NetworkTopologyStrategy, or first make the keyspace %s by CQL")
              .formatted(strategy, keyspace.name()));
    }
    Map<String, String> replication = new TreeMap<>(keyspace.strategyOptions());
    replication.put("class", successor);
    return replication;
  }

  private static RequestException refusal(String message) {
    return new RequestException(RequestException.Kind.CONFIGURATION, message);
  }
}
