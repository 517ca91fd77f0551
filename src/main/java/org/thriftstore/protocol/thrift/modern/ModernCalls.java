package org.thriftstore.protocol.thrift.modern;

import java.util.List;
import java.util.Map;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.data.Discovery;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfSplit;

/** The modern calls, but for those of CQL. */
public final class ModernCalls {
  /** That of Cassandra 2.1. pycassa refuses any other major version. */
  public static final String API_VERSION = "19.39.0";

  private static final String SNITCH = "org.apache.cassandra.locator.SimpleSnitch";

  private ModernCalls() {}

  public static void addTo(Routes<Session> routes, String apiVersion) {
    routes
        .running(
            ModernCall.Login.class,
            (session, call) -> session.login(call.authRequest().credentials()))
        .running(ModernCall.SetKeyspace.class, (session, call) -> session.use(call.keyspace()));
    DataCalls.addReads(routes);
    DataCalls.addWrites(routes);
    SchemaCalls.addTo(routes);
    addDescriptions(routes, apiVersion);
  }

  private static void addDescriptions(Routes<Session> routes, String apiVersion) {
    routes
        .returning(ModernCall.DescribeVersion.class, (session, call) -> apiVersion)
        .returning(
            ModernCall.DescribeClusterName.class,
            (session, call) -> session.database().settings().clusterName())
        .returning(
            ModernCall.DescribePartitioner.class,
            (session, call) -> session.database().partitioner().className())
        .returning(ModernCall.DescribeSnitch.class, (session, call) -> SNITCH)
        .returning(
            ModernCall.DescribeRing.class,
            (session, call) -> Discovery.ring(session, call.keyspace()))
        .returning(
            ModernCall.DescribeLocalRing.class,
            (session, call) -> Discovery.ring(session, call.keyspace()))
        .returning(
            ModernCall.DescribeTokenMap.class, (session, call) -> Discovery.tokenMap(session))
        .returning(
            ModernCall.DescribeSchemaVersions.class,
            (session, call) ->
                Map.of(session.database().schemaVersion().toString(), session.ring().addresses()))
        .returning(
            ModernCall.DescribeSplits.class,
            (session, call) ->
                Discovery.boundaries(
                    splits(
                        session,
                        call.cfName(),
                        call.startToken(),
                        call.endToken(),
                        call.keysPerSplit())))
        .returning(
            ModernCall.DescribeSplitsEx.class,
            (session, call) ->
                splits(
                    session,
                    call.cfName(),
                    call.startToken(),
                    call.endToken(),
                    call.keysPerSplit()));
  }

  private static List<CfSplit> splits(
      Session session, String columnFamily, String start, String end, int keysPerSplit) {
    Table table = session.table(session.requireKeyspace(), columnFamily, Permission.READ);
    return Discovery.splits(session.storeOf(table), List.of(table), start, end, keysPerSplit);
  }
}
