package org.thriftstore.store.cluster;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** Tests that share one gateway, and a keyspace of their own, on the shared node. */
@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class GatewayFixture {
  protected TestCluster cluster;
  protected TestServer gateway;
  protected ThriftClient client;

  private final String keyspace;
  private final List<String> tables;

  /** The keyspace gets a standard column family of each name, compared as text. */
  protected GatewayFixture(String keyspace, String... tables) {
    this.keyspace = keyspace;
    this.tables = List.of(tables);
  }

  @BeforeAll
  final void startGateway(TestCluster shared) {
    cluster = shared;
    cluster.dropKeyspace(keyspace);
    gateway =
        cluster.startGateway(
            tables.stream()
                .map("<ColumnFamily Name='%s' CompareWith='UTF8Type'/>"::formatted)
                .collect(
                    Collectors.joining(
                        "",
                        "<Storage><Keyspaces><Keyspace Name='" + keyspace + "'>",
                        "</Keyspace></Keyspaces></Storage>")));
    client = SampleTable.using(gateway.connect(), keyspace);
  }

  @AfterAll
  final void stopGateway() {
    client.close();
    gateway.close();
    cluster.dropKeyspace(keyspace);
  }

  protected final SampleTable table(String name) {
    return new SampleTable(client, name);
  }

  /** Makes the table that an upgrade leaves of a column family of text. */
  protected final void createUpgraded(String name) {
    SampleTable.run(
        client,
        "CREATE TABLE "
            + name
            + " (key text, column1 text, value text, PRIMARY KEY (key, column1)) WITH COMPACT STORAGE");
  }
}
