package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

class StopAndErrorTest {
  private volatile Runnable onConnectionThread = () -> {};

  private final Clock clock = ((InstantSource) this::hookedNow).withZone(ZoneOffset.UTC);

  /** Runs an action at each reading, which the engine makes for each row of a multiget. */
  private Instant hookedNow() {
    if (Thread.currentThread().getName().startsWith("thriftstore-thrift-")) {
      onConnectionThread.run();
    }
    return Instant.now();
  }

  @Test
  void anErrorInACallStopsWritesAndTurnsHealthRedUntilARestart() throws IOException {
    try (TestServer server = TestServer.start(Notes.xml(""), new Overrides().httpPort(0), clock)) {
      try (ThriftClient client = server.connect()) {
        Notes.write(client, "k", "before");
        onConnectionThread =
            () -> {
              onConnectionThread = () -> {};
              throw new OutOfMemoryError();
            };
        assertThrows(ThriftException.class, () -> Notes.read(client, "k"));
        assertEquals(503, health(server));
        assertEquals(
            Fault.UNAVAILABLE,
            assertThrows(ThriftException.class, () -> Notes.write(client, "k", "refused")).fault());
      }
      server.restart();
      try (ThriftClient client = server.connect()) {
        assertEquals(200, health(server));
        assertEquals("before", Notes.read(client, "k"));
      }
    }
  }

  @Test
  void aCallThatRunsOutOfStackFailsAlone() throws IOException {
    try (TestServer server = TestServer.start(Notes.xml(""), new Overrides().httpPort(0), clock);
        ThriftClient client = server.connect()) {
      Notes.write(client, "k", "before");
      onConnectionThread =
          () -> {
            onConnectionThread = () -> {};
            throw new StackOverflowError();
          };
      assertThrows(ThriftException.class, () -> Notes.read(client, "k"));
      Notes.write(client, "k", "after");
      assertEquals(200, health(server));
    }
  }

  @Test
  void aStopEndsALongReadWhoseClientHasGone() throws Exception {
    int keys = 5000;
    AtomicInteger rowsRead = new AtomicInteger();
    try (TestServer server = TestServer.start(Notes.xml(""), new Overrides(), clock)) {
      onConnectionThread =
          () -> {
            rowsRead.incrementAndGet();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
          };
      ThriftClient client =
          ThriftClient.open(
              server.hostAndPort(),
              true,
              ClientOptions.DEFAULT.withTimeout(Duration.ofMillis(200)));
      try (client) {
        List<Bytes> names =
            IntStream.range(0, keys).mapToObj(key -> Bytes.utf8("k" + key)).toList();
        assertThrows(
            RuntimeException.class,
            () ->
                client.call(
                    new ClassicCall.MultigetSlice(
                        "App",
                        names,
                        new ColumnParent("Notes"),
                        SlicePredicate.first(1),
                        ConsistencyLevel.ONE)));
      }
      Eventually.holds("the read runs", () -> rowsRead.get() > 0);
    }
    assertTrue(rowsRead.get() < keys / 2, rowsRead + " rows were read");
  }

  private static int health(TestServer server) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + server.httpAddress().getPort() + "/health");
    HttpURLConnection connection =
        (HttpURLConnection) uri.toURL().openConnection(java.net.Proxy.NO_PROXY);
    try {
      return connection.getResponseCode();
    } finally {
      connection.disconnect();
    }
  }
}
