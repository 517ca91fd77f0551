package org.thriftstore.db;

import static org.thriftstore.db.SchemaRules.misconfigured;

import java.util.Map;
import java.util.Set;
import org.thriftstore.model.schema.Keyspace;

/** The replication settings that a client may give a keyspace. Drivers build their ring of them. */
public final class Replication {
  private static final String FACTOR = "replication_factor";
  private static final String PACKAGE = SchemaRules.qualifiedStrategy("");

  /** Those of every release from 0.6 on, and DataStax's. */
  private static final Set<String> STRATEGIES =
      Set.of(
          "SimpleStrategy",
          "NetworkTopologyStrategy",
          "OldNetworkTopologyStrategy",
          "RackUnawareStrategy",
          "RackAwareStrategy",
          "DatacenterShardStrategy",
          "EverywhereStrategy");

  private Replication() {}

  /** No class is loaded, so a strategy from another package than Cassandra's is believed. */
  static void check(Keyspace keyspace) {
    String className = SchemaRules.qualifiedStrategy(keyspace.strategyClass());
    if (!className.startsWith(PACKAGE)) {
      return;
    }
    String strategy = className.substring(PACKAGE.length());
    if (strategy.equals("LocalStrategy")) {
      throw misconfigured(
          "Unable to use given strategy class: LocalStrategy is reserved for internal use.");
    }
    if (!STRATEGIES.contains(strategy)) {
      throw misconfigured("Unable to find replication strategy class '" + className + "'");
    }
    Map<String, String> options = keyspace.strategyOptions();
    String factor = options.get(FACTOR);
    if (countsByDataCenter(className)) {
      if (factor != null) {
        throw misconfigured(
            "replication_factor is an option for SimpleStrategy, not NetworkTopologyStrategy");
      }
      options.values().forEach(Replication::checkFactor);
    } else if (factor != null) {
      checkFactor(factor);
    } else if (strategy.equals("SimpleStrategy") || strategy.equals("OldNetworkTopologyStrategy")) {
      throw misconfigured(strategy + " requires a replication_factor strategy option.");
    }
  }

  public static boolean countsByDataCenter(String strategy) {
    return ("." + strategy).endsWith(".NetworkTopologyStrategy");
  }

  private static void checkFactor(String factor) {
    if (!factor.matches("\\d{1,9}")) {
      throw misconfigured("Replication factor must be numeric and non-negative; found " + factor);
    }
  }
}
