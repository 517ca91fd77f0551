package org.thriftstore.db.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.model.Bytes.utf8;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.thriftstore.db.Database;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.VirtualTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

class SystemTablesTest {
  private static final String KEYSPACES =
      """
      <Keyspaces><Keyspace Name="Shop">
        <ColumnFamily Name="Orders" ColumnType="Super" CompareWith="LongType" CompareSubcolumnsWith="UTF8Type"/>
        <ReplicaPlacementStrategy>org.apache.cassandra.locator.RackUnawareStrategy</ReplicaPlacementStrategy>
        <ReplicationFactor>3</ReplicationFactor>
      </Keyspace></Keyspaces>""";

  private static TestServer server;
  private static ThriftClient client;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage>" + KEYSPACES + "</Storage>");
    client = server.connect();
    client.call(new ModernCall.SetKeyspace("system"));
  }

  @AfterAll
  static void stop() {
    client.close();
    server.close();
  }

  private static String cell(String table, String key, Bytes name) {
    ColumnPath path = new ColumnPath(table, null, name);
    return client
        .call(new ModernCall.Get(utf8(key), path, ConsistencyLevel.ONE))
        .column()
        .value()
        .toUtf8();
  }

  private static List<CqlRow> cql(String statement) {
    return client
        .call(
            new ModernCall.ExecuteCql3Query(
                utf8(statement), Compression.NONE, ConsistencyLevel.ONE))
        .rows();
  }

  @Test
  void oldToolsSliceTheSchemaThroughThrift() {
    assertEquals(
        "Super",
        cell("schema_columnfamilies", "Shop", Composites.of(utf8("Orders"), utf8("type"))));
    assertEquals(
        Types.UTF8.className(),
        cell(
            "schema_columnfamilies", "Shop", Composites.of(utf8("Orders"), utf8("subcomparator"))));
  }

  @Test
  void aClassicStrategyIsShownAsOneThatDriversKnow() {
    assertEquals(
        "org.apache.cassandra.locator.SimpleStrategy",
        cell("schema_keyspaces", "Shop", utf8("strategy_class")));
    assertEquals(
        "{\"replication_factor\":\"3\"}",
        cell("schema_keyspaces", "Shop", utf8("strategy_options")));
  }

  @Test
  void aThriftFamilyHasTheColumnsThatCqlMakesUp() {
    List<String> columns =
        cql("SELECT column_name, type FROM schema_columns WHERE keyspace_name = 'Shop'").stream()
            .map(
                row ->
                    row.columns().get(0).value().toUtf8()
                        + " "
                        + row.columns().get(1).value().toUtf8())
            .toList();
    assertEquals(
        List.of(
            "column1 clustering_key",
            "column2 clustering_key",
            "key partition_key",
            "value compact_value"),
        columns);
  }

  @Test
  void theTablesCannotBeWritten() {
    assertThrows(
        ThriftException.class, () -> cql("UPDATE local SET rack = 'other' WHERE key = 'local'"));
    assertEquals(utf8("rack1"), cql("SELECT rack FROM local").get(0).columns().get(0).value());
  }

  @Test
  void thePeersAreTheOtherAdvertisedServers() throws Exception {
    List<String> gateways = List.of("127.0.0.1", "127.0.0.2");
    assertEquals(Set.of(Types.INET.parse("127.0.0.2")), peers(gateways, "127.0.0.1"));
    assertEquals(Set.of(), peers(gateways, "127.0.0.3"));
    assertEquals(Set.of(), peers(List.of(), "127.0.0.1"));
  }

  private static Set<Bytes> peers(List<String> advertised, String reachedAt) {
    Database running = server.database();
    Database database =
        new Database(
            running.store(),
            running.access(),
            running.clock(),
            new NodeSettings("Test", advertised, ""),
            SystemTables::all);
    VirtualTable peers =
        SystemTables.all().stream()
            .filter(table -> table.definition().name().equals("peers"))
            .findFirst()
            .orElseThrow();
    return peers
        .rows(
            database.newSession(
                InetAddresses.forString(reachedAt), InetAddress.getLoopbackAddress()))
        .keySet();
  }
}
