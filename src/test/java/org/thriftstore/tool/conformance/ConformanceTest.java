package org.thriftstore.tool.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** This server passes every behaviour, with nothing skipped and no known difference. */
class ConformanceTest {
  private final List<TestServer> servers = new ArrayList<>();

  @AfterEach
  void stopServers() {
    servers.forEach(TestServer::close);
  }

  @TestFactory
  Stream<DynamicTest> everyBehaviourHolds() {
    return Stream.concat(
        behaviours("RandomPartitioner", behaviour -> true),
        Stream.of(dynamicTest("no snapshot is left", this::assertNoSnapshotIsLeft)));
  }

  private void assertNoSnapshotIsLeft() {
    TestServer server = servers.get(0);
    try (ThriftClient client = server.connect()) {
      client.call(new ModernCall.SystemDropKeyspace(ConformanceSuite.DEFAULT_KEYSPACE));
    }
    String[] snapshots = server.dataDirectory().resolve("snapshots").toFile().list();
    assertEquals(List.of(), snapshots == null ? List.of() : List.of(snapshots));
  }

  @TestFactory
  Stream<DynamicTest> rangesHoldUnderEveryPartitioner() {
    return Stream.of("Murmur3", "ByteOrdered", "OrderPreserving", "CollatingOrderPreserving")
        .flatMap(
            name ->
                behaviours(
                    name + "Partitioner",
                    behaviour ->
                        behaviour.toString().matches(".*(ranges:|discovery:|ring order).*")));
  }

  private Stream<DynamicTest> behaviours(String partitioner, Predicate<Behaviour> wanted) {
    TestServer server =
        TestServer.start("<Storage><Partitioner>" + partitioner + "</Partitioner></Storage>");
    servers.add(server);
    ThriftEndpoint endpoint =
        ThriftEndpoint.detect(server.hostAndPort(), ClientOptions.DEFAULT).withEveryGeneration();
    assertEquals(Set.of(Generation.values()), endpoint.generations());
    ConformanceSuite suite = new ConformanceSuite(endpoint, ConformanceSuite.DEFAULT_KEYSPACE);
    return ConformanceSuite.behavioursOf(endpoint).stream()
        .filter(wanted)
        .map(
            behaviour ->
                dynamicTest(
                    behaviour + " (" + partitioner + ")",
                    () -> {
                      Outcome outcome = suite.check(behaviour);
                      assertEquals(
                          Outcome.Status.PASSED,
                          outcome.status(),
                          behaviour + ": " + outcome.detail());
                    }));
  }
}
