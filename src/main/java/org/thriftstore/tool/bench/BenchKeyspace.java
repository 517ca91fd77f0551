package org.thriftstore.tool.bench;

import java.util.List;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** Makes and drops the benchmark's own keyspace, the only one that it touches. */
final class BenchKeyspace {
  private static final String CLASSIC_DEFINITION =
      """
      <Keyspace Name="%s"> \
      <ColumnFamily Name="%s" CompareWith="BytesType"/> \
      <ReplicaPlacementStrategy>org.apache.cassandra.locator.RackUnawareStrategy</ReplicaPlacementStrategy> \
      <ReplicationFactor>1</ReplicationFactor> \
      <EndPointSnitch>org.apache.cassandra.locator.EndPointSnitch</EndPointSnitch> \
      </Keyspace>"""
          .formatted(Calls.KEYSPACE, Calls.WIDE);

  private final ThriftEndpoint server;

  BenchKeyspace(ThriftEndpoint server) {
    this.server = server;
  }

  /** With the server's own default compression, and a comment that says it needs no snapshot. */
  static CfDef table(String name) {
    return CfDef.of(Calls.KEYSPACE, name).with("comment", Table.SCRATCH_COMMENT);
  }

  /** Makes it anew. A classic server cannot, and must have it in its configuration. */
  void create() {
    try (ThriftClient client = server.connect()) {
      if (!server.speaks(Generation.MODERN)) {
        if (!client.call(new ClassicCall.DescribeKeyspaces()).contains(Calls.KEYSPACE)) {
          throw new OperatorException(
              "Add this to the server's storage-conf.xml, and restart it: " + CLASSIC_DEFINITION);
        }
        return;
      }
      if (client.call(new ModernCall.DescribeKeyspaces()).stream()
          .anyMatch(keyspace -> keyspace.name().equals(Calls.KEYSPACE))) {
        drop();
      }
      CfDef indexed =
          table(Calls.INDEXED)
              .with(
                  "column_metadata",
                  List.of(
                      new ColumnDef(
                          Calls.GROUP,
                          "BytesType",
                          IndexType.KEYS,
                          "thriftstore_bench_group",
                          null)));
      List<CfDef> tables =
          List.of(table(Calls.WIDE), indexed, table(Calls.RECORDS), table(Calls.FRESH));
      client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(Calls.KEYSPACE, 1, tables)));
    }
  }

  /**
   * Makes it on a new server, with one table. Without durable writes Cassandra flushes it when it
   * stops, where it would otherwise leave the data in its commit log.
   */
  void createUnlogged(CfDef table) {
    KsDef simple = KsDef.simple(Calls.KEYSPACE, 1, List.of(table));
    try (ThriftClient client = server.connect()) {
      client.call(
          new ModernCall.SystemAddKeyspace(
              new KsDef(
                  simple.name(),
                  simple.strategyClass(),
                  simple.strategyOptions(),
                  simple.replicationFactor(),
                  simple.cfDefs(),
                  /* durableWrites= */ false)));
    }
  }

  void drop() {
    if (server.speaks(Generation.MODERN)) {
      try (ThriftClient client = server.connect()) {
        client.call(new ModernCall.SystemDropKeyspace(Calls.KEYSPACE));
      }
    }
  }
}
