package org.thriftstore.server.mirror;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.cluster.TestCluster;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** Moves under load, through a killed mirror, an outage of the old cluster and a switch back. */
class LiveMoveTest {
  @TempDir Path directory;

  @Test
  void fromAnotherThriftstore() throws IOException {
    fromThriftstore();
  }

  @Test
  @Tag("cluster")
  @Timeout(900)
  @ExtendWith(TestCluster.Shared.class)
  void fromAnotherThriftstoreIntoCassandra5(TestCluster cluster) throws IOException {
    cluster.dropKeyspace(Shop.KEYSPACE);
    try {
      fromThriftstore("--cluster=127.0.0.1:" + cluster.address().getPort());
    } finally {
      cluster.dropKeyspace(Shop.KEYSPACE);
    }
  }

  private void fromThriftstore(String... flags) throws IOException {
    try (TestServer old = TestServer.start(MirrorRig.XML);
        Cable cable = new Cable(old.address())) {
      LiveMove.Outage outage =
          meanwhile -> {
            cable.cut();
            meanwhile.run();
            cable.plugInto(old.address());
          };
      LiveMove.run(directory, old.address(), cable.address(), outage, true, flags);
    }
  }

  @Test
  @Tag("reference")
  @Timeout(600)
  void fromCassandra12WhichRestartsBeforeTheSwitch() throws IOException {
    fromCassandra("1.2.19", false);
  }

  @Test
  @Tag("reference")
  @Timeout(600)
  void fromCassandra22WhichRestartsAfterTheSwitch() throws IOException {
    fromCassandra("2.2.19", true);
  }

  @Test
  @Tag("cluster")
  @Timeout(900)
  @ExtendWith(TestCluster.Shared.class)
  void fromCassandra12IntoCassandra5(TestCluster cluster) throws IOException {
    cluster.dropKeyspace(Shop.KEYSPACE);
    try {
      fromCassandra("1.2.19", true, "--cluster=127.0.0.1:" + cluster.address().getPort());
    } finally {
      cluster.dropKeyspace(Shop.KEYSPACE);
    }
  }

  private void fromCassandra(String version, boolean failsWhileSwitched, String... flags)
      throws IOException {
    ReferenceCassandra node = new ReferenceCassandra(version, directory.resolve("old"));
    AtomicReference<ServerProcess> process = new AtomicReference<>(node.start());
    try {
      LiveMove.Outage outage =
          meanwhile -> {
            process.get().close();
            meanwhile.run();
            process.set(node.start());
          };
      InetSocketAddress old = node.thriftAddress();
      HostAndPort via = HostAndPort.fromParts("127.0.0.1", old.getPort());
      LiveMove.run(directory.resolve("new"), old, via, outage, failsWhileSwitched, flags);
    } finally {
      process.get().kill();
    }
  }
}
