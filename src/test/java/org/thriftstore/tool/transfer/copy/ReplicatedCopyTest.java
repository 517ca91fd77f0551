package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.net.HostAndPort;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Transfers;

/**
 * Two nodes in two data centres, which take turns at holding a keyspace, and so come to disagree.
 */
@Tag("reference")
class ReplicatedCopyTest {
  @Test
  void replicasThatDisagreeGiveAllThatEitherHas(@TempDir Path directory) throws Exception {
    int storagePort;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      storagePort = free.getLocalPort();
    }
    ReferenceCassandra first = node(directory, "127.1.0.1", storagePort);
    ReferenceCassandra second = node(directory, "127.2.0.1", storagePort);
    try (ServerProcess one = first.start();
        ServerProcess two = second.start();
        TestServer ours = TestServer.start("<Storage/>")) {
      ThriftEndpoint source =
          Transfers.modern(HostAndPort.fromParts("127.1.0.1", first.thriftAddress().getPort()));
      await(
          source,
          versions ->
              versions.values().stream().anyMatch(hosts -> hosts.size() == 2)
                  && !versions.containsKey("UNREACHABLE"));
      change(
          source,
          "create keyspace K with strategy_options = {1: 1}; use K; create column family F with comparator = LongType");
      Map<String, Set<Integer>> expected = new TreeMap<>();
      Map<String, Integer> widths = new TreeMap<>(Map.of("wide", 3000));
      IntStream.range(0, 40).forEach(row -> widths.put("row" + row, 10 * row + 1));
      for (int centre = 1; centre <= 2; centre++) {
        change(source, "update keyspace K with strategy_options = {" + centre + ": 1}");
        int side = centre - 1;
        try (Loader loader = new Loader(source, "K")) {
          // Each has every other column, and has deleted long runs of those that the other has.
          IntPredicate isDeleted = name -> name / 150 % 3 != 2 && name % 50 != 7;
          widths.forEach(
              (key, width) -> {
                loader.fill("F", key, width, i -> Loader.plain(2 * i + side));
                loader.delete(
                    "F",
                    key,
                    IntStream.range(0, width).map(i -> 2 * i + 1 - side).filter(isDeleted));
                expected.put(
                    key,
                    IntStream.range(0, 2 * width)
                        .filter(isDeleted.negate())
                        .boxed()
                        .collect(Collectors.toSet()));
              });
        }
      }
      change(source, "update keyspace K with strategy_options = {1: 1, 2: 1}");

      ThriftEndpoint target = Transfers.modern(ours.hostAndPort());
      new Transfers(directory).copy(source, target, false);

      try (Loader loader = new Loader(target, "K")) {
        expected.forEach(
            (key, names) ->
                assertEquals(
                    names,
                    loader.row("F", key).stream()
                        .map(it -> (int) it.name().longAt(0))
                        .collect(Collectors.toSet()),
                    key));
      }
      one.kill();
      two.kill();
    }
  }

  private static ReferenceCassandra node(Path directory, String address, int storagePort) {
    return new ReferenceCassandra("2.2.19", directory.resolve(address))
        .address(address)
        .setting("storage_port", storagePort)
        .seeds(List.of("127.1.0.1", "127.2.0.1"))
        .setting("endpoint_snitch", "RackInferringSnitch")
        .jvmOption("-XX:TieredStopAtLevel=1");
  }

  private static void change(ThriftEndpoint server, String script) throws InterruptedException {
    Scripts.run(server.address(), script);
    await(server, versions -> versions.size() == 1);
  }

  private static void await(ThriftEndpoint server, Predicate<Map<String, List<String>>> condition)
      throws InterruptedException {
    try (ThriftClient client = server.connect()) {
      while (!condition.test(client.call(new ModernCall.DescribeSchemaVersions()))) {
        Thread.sleep(100);
      }
    }
  }
}
