package org.thriftstore.server.takeover;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.Answers;
import org.thriftstore.legacy.OldData;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.store.cluster.TestCluster;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.remote.Remote;

@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
class GatewayAdoptionTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"0.6.13-killed", "2.2.19-killed"})
  void oldFilesReachCassandra5AndASecondRunChangesNothing(String name, TestCluster cluster)
      throws IOException {
    OldData old = OldData.unpack(name, directory);
    cluster.dropKeyspace("Fixture");
    try (TestServer gateway = cluster.startGateway("<Storage/>");
        Remote target =
            new Remote(
                ThriftEndpoint.detect(gateway.hostAndPort(), ClientOptions.DEFAULT),
                ConsistencyLevel.ONE)) {
      PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
      Configuration file = ConfigurationFile.at(old.configuration()).read(OldServer.onFreePort());
      Adoption.Request request =
          new Adoption.Request(
              List.of(List.of(directory)), null, false, file, List.of(), List.of(), false);
      for (int run = 0; run < 2; run++) {
        new Adoption(request, Clock.systemUTC(), new Report(nowhere, nowhere))
            .to(target, Surplus.REPORT);
      }

      Answers.checkInAnyOrder(gateway.address(), old.expected());
    } finally {
      cluster.dropKeyspace("Fixture");
    }
  }
}
