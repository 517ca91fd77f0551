package org.thriftstore.cql.define;

import static org.thriftstore.db.SchemaRules.misconfigured;

import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Set;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.model.schema.Keyspace;

/** The properties of CREATE KEYSPACE and ALTER KEYSPACE. */
final class KeyspaceSettings {
  private static final String REPLICATION = "replication";
  private static final String DURABLE_WRITES = "durable_writes";
  private static final String FACTOR = "replication_factor";

  private KeyspaceSettings() {}

  static Keyspace create(Definition.CreateKeyspace create) {
    return apply(
        new Keyspace(create.keyspace(), "", Map.of(), true, Map.of()), create.properties());
  }

  /** The keyspace with these properties changed. Replication is replaced as a whole. */
  static Keyspace apply(Keyspace keyspace, Definition.Properties properties) {
    PropertyValues values = new PropertyValues(properties, Set.of(REPLICATION, DURABLE_WRITES));
    Map<String, String> options = values.map(REPLICATION);
    boolean replacesReplication = !options.isEmpty();
    String strategy = replacesReplication ? options.remove("class") : keyspace.strategyClass();
    if (strategy == null || strategy.isEmpty()) {
      throw misconfigured("Missing mandatory replication strategy class");
    }
    // Thrift lets these through, and the schema editor checks all else for both.
    Set<String> others = Sets.difference(options.keySet(), Set.of(FACTOR));
    if (("." + strategy).endsWith(".SimpleStrategy")
        && options.containsKey(FACTOR)
        && !others.isEmpty()) {
      throw misconfigured(
          "Unrecognized strategy option {%s} passed to SimpleStrategy"
              .formatted(String.join(", ", others)));
    }
    String durable = values.text(DURABLE_WRITES);
    return keyspace.withSettings(
        strategy,
        replacesReplication ? options : keyspace.strategyOptions(),
        durable == null ? keyspace.durableWrites() : durable.matches("(?i)1|true|yes"));
  }
}
