package org.thriftstore.store.cluster;

import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.clients.ClientProject;
import org.thriftstore.server.TestServer;

@Tag("cluster")
@Timeout(600)
@ExtendWith(TestCluster.Shared.class)
class GatewayClientsTest {
  @TestFactory
  List<DynamicTest> hectorRunsThroughAGateway(TestCluster cluster) throws Exception {
    return run(ClientProject.HECTOR, cluster);
  }

  @TestFactory
  List<DynamicTest> astyanaxRunsThroughAGateway(TestCluster cluster) throws Exception {
    return run(ClientProject.ASTYANAX, cluster);
  }

  private static List<DynamicTest> run(ClientProject client, TestCluster cluster) throws Exception {
    try (TestServer gateway = cluster.startGateway("<Storage/>")) {
      return client.run(gateway.address().getPort());
    }
  }
}
