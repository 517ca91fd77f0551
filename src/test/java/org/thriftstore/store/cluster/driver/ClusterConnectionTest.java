package org.thriftstore.store.cluster.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.store.cluster.SampleTable.run;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.model.Consistency;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.cluster.ClusterOptions;
import org.thriftstore.store.cluster.TestCluster;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.tool.client.ThriftClient;

@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
class ClusterConnectionTest {
  private static final String QUERY = "SELECT key FROM system.local";

  @Test
  void aClusterThatHasMovedIsFoundAgainByItsName(TestCluster cluster) throws Exception {
    Relay before = new Relay(cluster.address());
    AtomicReference<InetSocketAddress> address = new AtomicReference<>(before.address());
    ClusterOptions options = ClusterOptions.of(InetSocketAddress.createUnresolved("localhost", 1));
    try (Relay after = new Relay(cluster.address());
        ClusterConnection connection =
            new ClusterConnection(
                new FollowingSession(options, () -> List.of(address.get())), Clock.systemUTC())) {
      assertEquals("local", ask(connection));
      before.close();
      Eventually.holds("the cluster is lost", () -> connection.connectedNodes().isEmpty());
      address.set(after.address());
      Eventually.holds("it is found", () -> !connection.connectedNodes().isEmpty());
      assertEquals("local", ask(connection));
    }
  }

  @Test
  void aForwardedTruncationMayTakeLongerThanOtherRequests(TestCluster cluster) throws IOException {
    cluster.recreateKeyspace("slow");
    cluster.cql("CREATE TABLE slow.t (k int PRIMARY KEY)");
    cluster.cql("INSERT INTO slow.t (k) VALUES (1)");
    String xml =
        "<Storage><ClusterContactPoints>127.0.0.1:%d</ClusterContactPoints><ClusterTimeoutInMS>4000</ClusterTimeoutInMS></Storage>";
    try (Relay relay = new Relay(cluster.address());
        TestServer gateway = TestServer.start(xml.formatted(relay.address().getPort()));
        ThriftClient client = gateway.connect()) {
      relay.holdUp("TRUNCATE", Duration.ofSeconds(5));
      run(client, "TRUNCATE slow.t");
      assertEquals(List.of(), cluster.cql("SELECT * FROM slow.t"));
    } finally {
      cluster.dropKeyspace("slow");
    }
  }

  private static String ask(ClusterConnection connection) {
    return connection
        .read(new Query(QUERY), PageSizes.ofSmallRows(), 1, Consistency.ONE)
        .next()
        .getString(0);
  }
}
