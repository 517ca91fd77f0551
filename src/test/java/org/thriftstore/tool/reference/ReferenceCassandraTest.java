package org.thriftstore.tool.reference;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

@Tag("reference")
class ReferenceCassandraTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "2.1.22", "2.2.19"})
  void aReleaseStartsWithItsSettingsAndTheClientUnderstandsIt(String version) {
    ReferenceCassandra cassandra =
        new ReferenceCassandra(version, directory)
            .address("127.0.0.2")
            .partitioner("Murmur3Partitioner")
            .setting("cluster_name", "name: #mine");
    try (ServerProcess process = cassandra.start()) {
      ThriftEndpoint endpoint =
          ThriftEndpoint.detect(
              HostAndPort.fromParts("127.0.0.2", cassandra.thriftAddress().getPort()),
              ClientOptions.DEFAULT);
      assertEquals(Set.of(Generation.MODERN), endpoint.generations());
      assertTrue(endpoint.framed());
      try (ThriftClient client = endpoint.connect()) {
        assertEquals("name: #mine", client.call(new ModernCall.DescribeClusterName()));
        client.call(
            new ModernCall.SystemAddKeyspace(
                KsDef.simple(
                    "Space", 1, List.of(CfDef.of("Space", "Family").with("comment", "kept")))));
        assertEquals(
            "kept",
            client.call(new ModernCall.DescribeKeyspace("Space")).cfDefs().get(0).comment());
      }
      process.kill();
    }
  }

  @Test
  void aReleaseWithoutThriftIsReadyOnItsNativePort() throws IOException {
    ReferenceCassandra cassandra = new ReferenceCassandra("5.0.9", directory);
    try (ServerProcess process = cassandra.start();
        Socket socket =
            new Socket(
                cassandra.nativeAddress().getAddress(), cassandra.nativeAddress().getPort())) {
      socket.getOutputStream().write(HexFormat.of().parseHex("040000000500000000"));
      assertEquals(0x84, socket.getInputStream().read());
      process.kill();
    }
  }
}
