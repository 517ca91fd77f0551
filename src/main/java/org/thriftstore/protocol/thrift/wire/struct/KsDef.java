package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A keyspace's definition. Cassandra 0.7 has the replication factor in a field of its own. */
public record KsDef(
    @Required(1) String name,
    @Required(2) String strategyClass,
    @Optional(3) @Nullable Map<String, String> strategyOptions,
    @Optional(4) @Nullable Integer replicationFactor,
    @Required(5) List<CfDef> cfDefs,
    @Optional(6) @Default("true") boolean durableWrites) {

  /** A keyspace under SimpleStrategy, in a form that every modern release accepts. */
  public static KsDef simple(String name, int replicationFactor, List<CfDef> cfDefs) {
    return new KsDef(
        name,
        "org.apache.cassandra.locator.SimpleStrategy",
        Map.of("replication_factor", Integer.toString(replicationFactor)),
        replicationFactor,
        cfDefs,
        true);
  }
}
