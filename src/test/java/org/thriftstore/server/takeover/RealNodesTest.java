package org.thriftstore.server.takeover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Transfers;

/**
 * Takes over what real nodes have left, and compares it with what they say after their own restart.
 */
@Tag("reference")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class RealNodesTest {
  private static final List<String> FAMILIES = List.of("Plain", "Counts");
  private static final int KEYS = 40;

  @TempDir Path directory;
  private final List<ServerProcess> processes = new ArrayList<>();
  private final Random random = new Random(1);
  private long timestamp;

  @AfterEach
  void killAll() {
    processes.forEach(ServerProcess::kill);
    processes.clear();
  }

  @Test
  void threeNodesWhoseReplicasDifferAreReconciled() throws IOException {
    List<ReferenceCassandra> nodes = ringOfThree(System.getProperty("takeover.release", "1.2.19"));
    startAll(nodes);
    try (ThriftClient client = ThriftClient.open(nodes.get(0).thriftAddress())) {
      cql(
          client,
          "CREATE KEYSPACE ring WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}");
      for (String family : FAMILIES) {
        cql(
            client,
            "CREATE TABLE ring.\"%s\" (key blob, name blob, value %s, PRIMARY KEY (key, name)) WITH COMPACT STORAGE AND read_repair_chance = 0"
                .formatted(family, family.equals("Plain") ? "blob" : "counter"));
      }
    }
    nodes.forEach(RealNodesTest::awaitRingOfThree);
    readOnceAllAreUp(nodes.get(0));
    write(nodes.get(0));
    processes.get(2).close();
    write(nodes.get(1));
    killAll();
    processes.add(nodes.get(2).start());
    write(nodes.get(2));
    killAll();

    String refusal =
        assertThrows(
                OperatorException.class,
                () ->
                    OldServer.serve(
                        node(0).resolve("conf/cassandra.yaml"),
                        Clock.systemUTC(),
                        new ArrayList<>()))
            .getMessage();
    assertTrue(
        refusal.contains("only part of ring: the ring also has 127.0.0.2, 127.0.0.3"), refusal);
    assertTrue(refusal.contains("thriftstore adopt"), refusal);
    List<Object> ofAll = adopted(0, 1, 2);
    assertNotEquals(ofAll, adopted(0, 1));
    assertNotEquals(ofAll, adopted(1, 2));
    startAll(nodes);
    assertEquals(readOnceAllAreUp(nodes.get(0)), ofAll);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "3.11.19"})
  void theSamePasswordsOpenTheSameTablesAndNoOthers(String release) throws IOException {
    ReferenceCassandra node =
        quick(release, directory)
            .setting("authenticator", "PasswordAuthenticator")
            .setting("authorizer", "CassandraAuthorizer");
    processes.add(node.jvmOption("-Dcassandra.superuser_setup_delay_ms=0").start());
    try (ThriftClient admin =
        eventually(() -> login(node.thriftAddress(), "cassandra", "cassandra"))) {
      Stream.of(
              "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}",
              "CREATE TABLE shop.items (id int PRIMARY KEY, name text)",
              "CREATE TABLE shop.wages (id int PRIMARY KEY, name text)",
              "CREATE USER ann WITH PASSWORD 'first'",
              "CREATE USER bob WITH PASSWORD 'pässword'",
              "CREATE USER eve WITH PASSWORD 'gone'",
              "ALTER USER ann WITH PASSWORD 'second'",
              "ALTER USER cassandra WITH PASSWORD 'changed'",
              "GRANT SELECT ON shop.items TO ann",
              "GRANT SELECT ON shop.wages TO ann",
              "REVOKE SELECT ON shop.wages FROM ann",
              "GRANT MODIFY ON KEYSPACE shop TO bob",
              "DROP USER eve")
          .forEach(statement -> cql(admin, statement));
    }
    // Cassandra 3 remembers a password for two seconds.
    eventually(() -> login(node.thriftAddress(), "cassandra", "changed")).close();
    assertACopySaysWhatItsLoginLeavesOut(node.thriftAddress());
    Path file = directory.resolve("conf/cassandra.yaml");
    String refusal =
        assertThrows(
                OperatorException.class,
                () -> OldServer.serve(file, Clock.systemUTC(), new ArrayList<>()))
            .getMessage();
    assertTrue(refusal.contains("as process " + processes.get(0).pid()), refusal);
    killAll();

    try (Server server = OldServer.serve(file, Clock.systemUTC(), new ArrayList<>())) {
      processes.add(node.start());
      eventually(() -> login(node.thriftAddress(), "cassandra", "changed")).close();
      List<String> rights = rights(server.thriftAddress());
      assertEquals(rights(node.thriftAddress()), rights);
      assertTrue(rights.contains("ann:second SELECT * FROM shop.items"), rights.toString());
    }
    refusal =
        assertThrows(
                OperatorException.class,
                () -> OldServer.serve(file, Clock.systemUTC(), new ArrayList<>()))
            .getMessage();
    assertTrue(refusal.startsWith("Cassandra has changed its files"), refusal);
  }

  private void assertACopySaysWhatItsLoginLeavesOut(InetSocketAddress node) throws IOException {
    ThriftEndpoint source = Transfers.modern(HostAndPort.fromParts("127.0.0.1", node.getPort()));
    ThriftEndpoint asAnn =
        source.withOptions(ClientOptions.DEFAULT.withCredentials(new Credentials("ann", "second")));
    ThriftEndpoint asAdmin =
        source.withOptions(
            ClientOptions.DEFAULT.withCredentials(new Credentials("cassandra", "changed")));
    Transfers transfers = new Transfers(directory);
    try (TestServer ours = TestServer.start("<Storage/>")) {
      ThriftEndpoint target = Transfers.modern(ours.hostAndPort());
      String refusal =
          assertThrows(OperatorException.class, () -> transfers.copy(asAnn, target, false))
              .getMessage();
      assertTrue(refusal.contains("--exclude shop.wages"), refusal);
      transfers.copy(asAdmin, target, false);
    }
    String printed = String.join("\n", transfers.printed());
    assertTrue(printed.contains("shows it only shop"), printed);
    assertTrue(printed.contains("(among them ann, bob, cassandra)"), printed);
  }

  /** The logins and statements that succeed. */
  private static List<String> rights(InetSocketAddress server) {
    List<String> allowed = new ArrayList<>();
    for (String pair :
        List.of(
            "ann:first",
            "ann:second",
            "bob:pässword",
            "eve:gone",
            "cassandra:cassandra",
            "cassandra:changed")) {
      for (String statement :
          List.of(
              "USE shop",
              "SELECT * FROM shop.items",
              "SELECT * FROM shop.wages",
              "INSERT INTO shop.wages (id) VALUES (1)",
              "LIST ALL PERMISSIONS OF bob")) {
        try (ThriftClient client = login(server, pair.split(":", -1)[0], pair.split(":", -1)[1])) {
          cql(client, statement);
          allowed.add(pair + " " + statement);
        } catch (ThriftException refused) {
          // It is then not listed.
        }
      }
    }
    return allowed;
  }

  private static ThriftClient login(InetSocketAddress server, String user, String password) {
    ThriftClient client = ThriftClient.open(server);
    try {
      client.call(
          new ModernCall.Login(
              new AuthenticationRequest(Map.of("username", user, "password", password))));
      return client;
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  private static ReferenceCassandra quick(String release, Path home) {
    return new ReferenceCassandra(release, home)
        .batchSync(true)
        .jvmOption("-XX:TieredStopAtLevel=1")
        .jvmOption("-XX:+UseSerialGC");
  }

  private List<ReferenceCassandra> ringOfThree(String release) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int[] ports =
        IntStream.generate(() -> ServerProcess.freePort(loopback)).distinct().limit(3).toArray();
    BigInteger third = BigInteger.TWO.pow(127).divide(BigInteger.valueOf(3));
    return IntStream.range(0, 3)
        .mapToObj(
            i ->
                quick(release, node(i))
                    .address("127.0.0." + (i + 1))
                    .ports(ports[0], ports[1], ports[2])
                    .seeds(List.of("127.0.0.1", "127.0.0.2", "127.0.0.3"))
                    .heap("256M")
                    .setting("initial_token", third.multiply(BigInteger.valueOf(i)).toString())
                    .setting("hinted_handoff_enabled", false))
        .toList();
  }

  private Path node(int number) {
    return directory.resolve("node" + number);
  }

  private void startAll(List<ReferenceCassandra> nodes) {
    nodes.forEach(node -> processes.add(node.start()));
  }

  /**
   * A write that finds no replica up is refused, and the comparison does not depend on which were.
   */
  private void write(ReferenceCassandra node) {
    try (ThriftClient client = ThriftClient.open(node.thriftAddress())) {
      client.call(new ModernCall.SetKeyspace("ring"));
      for (int i = 0; i < 400; i++) {
        Bytes key = Bytes.utf8("key" + random.nextInt(KEYS));
        Bytes name = Bytes.utf8("name" + random.nextInt(4));
        ConsistencyLevel one = ConsistencyLevel.ONE;
        Call<?> call =
            switch (random.nextInt(10)) {
              case 0 ->
                  new ModernCall.Remove(key, new ColumnPath("Plain", null, null), ++timestamp, one);
              case 1, 2 ->
                  new ModernCall.Remove(key, new ColumnPath("Plain", null, name), ++timestamp, one);
              case 3, 4, 5 ->
                  new ModernCall.Add(
                      key,
                      new ColumnParent("Counts"),
                      new CounterColumn(name, random.nextInt(99) - 20),
                      one);
              default ->
                  new ModernCall.Insert(
                      key,
                      new ColumnParent("Plain"),
                      new Column(name, Bytes.ofInt(i), ++timestamp),
                      one);
            };
        try {
          client.call(call);
        } catch (ThriftException e) {
          assertTrue(e.fault() == Fault.UNAVAILABLE || e.fault() == Fault.TIMED_OUT, e.toString());
        }
      }
    }
  }

  private List<Object> adopted(int... nodes) throws IOException {
    Path target = directory.resolve("adopted" + Arrays.toString(nodes));
    List<List<Path>> from = IntStream.of(nodes).mapToObj(i -> List.of(node(i))).toList();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    new Adoption(
            new Adoption.Request(from, null, false, null, List.of(), List.of(), false),
            Clock.systemUTC(),
            new Report(nowhere, nowhere))
        .into(target);
    try (Server server = OldServer.serveAdopted(target, Clock.systemUTC())) {
      return read(server.thriftAddress());
    }
  }

  /** A node that has heard of only one other rightly thinks that it has a replica of every row. */
  private static void awaitRingOfThree(ReferenceCassandra node) {
    try (ThriftClient client = ThriftClient.open(node.thriftAddress())) {
      while (eventually(() -> client.call(new ModernCall.DescribeRing("ring"))).size() < 3) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
      }
    }
  }

  private static List<Object> readOnceAllAreUp(ReferenceCassandra node) {
    return eventually(() -> read(node.thriftAddress()));
  }

  private static List<Object> read(InetSocketAddress server) {
    List<Object> rows = new ArrayList<>();
    try (ThriftClient client = ThriftClient.open(server)) {
      client.call(new ModernCall.SetKeyspace("ring"));
      for (String family : FAMILIES) {
        for (int key = 0; key < KEYS; key++) {
          rows.add(
              client.call(
                  new ModernCall.GetSlice(
                      Bytes.utf8("key" + key),
                      new ColumnParent(family),
                      SlicePredicate.first(10),
                      ConsistencyLevel.ALL)));
        }
      }
    }
    return rows;
  }

  private static void cql(ThriftClient client, String statement) {
    client.call(
        new ModernCall.ExecuteCql3Query(
            Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
  }

  /** The test's timeout is the deadline. */
  private static <T> T eventually(Supplier<T> attempt) {
    while (true) {
      try {
        return attempt.get();
      } catch (ThriftException notYet) {
        try {
          Thread.sleep(250);
        } catch (InterruptedException e) {
          throw new AssertionError(notYet);
        }
      }
    }
  }
}
