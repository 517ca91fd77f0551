package org.thriftstore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cli.MainTest.assertOneLine;

import com.google.gson.Gson;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.Notes;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.monitor.Status;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.snapshot.SnapshotSweeper;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import org.thriftstore.tool.client.ThriftClient;

class SnapshotCommandTest {
  private static final int WRITERS = 3;
  private static final int WRITES_BEFORE_SNAPSHOT = 400;

  @TempDir Path directory;

  @Test
  void aSnapshotTakenUnderWritesOpensWithEveryWriteAcknowledgedBeforeIt() throws Exception {
    String xml =
        Notes.xml(
            """
            <Partitioner>OrderPreservingPartitioner</Partitioner>
            <MemtableTotalSpaceInMB>1</MemtableTotalSpaceInMB><CommitLogSync>periodic</CommitLogSync>""");
    AtomicIntegerArray acknowledged = new AtomicIntegerArray(WRITERS);
    AtomicBoolean writing = new AtomicBoolean(true);
    CountDownLatch underWay = new CountDownLatch(WRITERS);
    int[] before;
    Invocation taken;
    try (TestServer server = TestServer.start(directory, xml, new Overrides())) {
      List<CompletableFuture<Void>> writers =
          IntStream.range(0, WRITERS)
              .mapToObj(
                  writer ->
                      CompletableFuture.runAsync(
                          () -> write(server, writer, acknowledged, writing, underWay),
                          task -> new Thread(task).start()))
              .toList();
      try {
        assertTrue(underWay.await(1, TimeUnit.MINUTES));
        before = IntStream.range(0, WRITERS).map(acknowledged::get).toArray();
        taken = Invocation.of("snapshot", "--data-dir", server.dataDirectory());
      } finally {
        writing.set(false);
        writers.forEach(CompletableFuture::join);
      }
    }
    assertEquals(0, taken.status(), taken.err());
    try (Server restored = serve(Path.of(taken.out().strip()));
        ThriftClient client = ThriftClient.open(restored.thriftAddress())) {
      for (int writer = 0; writer < WRITERS; writer++) {
        for (int i = 0; i < before[writer]; i++) {
          assertEquals(text(i), Notes.read(client, writer + "-" + i));
        }
      }
    }
  }

  @Test
  void snapshotsAreListedAndClearedAndATruncateLeavesOne() {
    try (TestServer server = TestServer.start(directory, Notes.xml(""), new Overrides());
        ThriftClient classic = server.connect();
        ThriftClient modern = server.connect()) {
      String data = "--data-dir=" + server.dataDirectory();
      Notes.write(classic, "k", "truncated by mistake");
      modern.call(new ModernCall.SetKeyspace("App"));
      modern.call(new ModernCall.Truncate("Notes"));
      assertEquals(0, Invocation.of("snapshot", "take", "nightly.1", data).status());
      assertOneLine(1, "nightly.1", "snapshot", "take", "nightly.1", data);
      assertOneLine(1, "A snapshot's name", "snapshot", "take", "../up", data);
      assertOneLine(2, "clear --all", "snapshot", "clear", data);
      assertEquals(2, Invocation.of("snapshot", "list", data).out().lines().count());

      assertEquals(0, Invocation.of("snapshot", "clear", "nightly.1", data).status());
      String automatic = Invocation.of("snapshot", "list", data).out().strip();
      try (Server restored = serve(Path.of(automatic.replaceAll(".* bytes +", "")));
          ThriftClient client = ThriftClient.open(restored.thriftAddress())) {
        assertEquals("truncated by mistake", Notes.read(client, "k"));
      }
      assertEquals(0, Invocation.of("snapshot", "clear", "--all", data).status());
      assertEquals("", Invocation.of("snapshot", "list", data).out());
    }
  }

  @Test
  void withNoServerItSaysSo() {
    assertOneLine(1, "holds no Thriftstore data", "snapshot", "--data-dir", directory);
    TestServer.start(directory, Notes.xml(""), new Overrides()).close();
    assertOneLine(1, "No server is running", "snapshot", "--data-dir", directory.resolve("data"));
  }

  @Test
  void automaticSnapshotsAreCountedAndExpireWhileNamedOnesStay() throws Exception {
    Path data = directory.resolve("data");
    try (TestServer server =
            TestServer.start(
                directory,
                Notes.xml(
                    "<Keyspace Name='Bench'><ColumnFamily Name='Notes' Comment='thriftstore:scratch'/></Keyspace>"),
                new Overrides());
        ThriftClient classic = server.connect();
        ThriftClient modern = server.connect()) {
      Notes.write(classic, "k", "v");
      classic.call(
          new ClassicCall.Insert(
              "Bench",
              Bytes.utf8("k"),
              new ColumnPath("Notes", null, Bytes.utf8("c")),
              Bytes.EMPTY,
              1,
              ConsistencyLevel.ONE));
      modern.call(new ModernCall.SystemDropKeyspace("Bench"));
      modern.call(new ModernCall.SetKeyspace("App"));
      modern.call(new ModernCall.Truncate("Notes"));
      Invocation.of("snapshot", "take", "named", "--data-dir", data);
      Status.Storage storage =
          new Gson()
              .fromJson(Invocation.of("status", "--json", "--data-dir", data).out(), Status.class)
              .storage();
      assertTrue(
          storage.snapshotBytes() > 0 && storage.diskBytes() >= storage.snapshotBytes(),
          storage.toString());
    }
    Snapshots snapshots = new Snapshots(data);
    assertEquals(2, snapshots.list().size());
    new SnapshotSweeper(snapshots).clearAutomaticBefore(Instant.now().minusSeconds(3600));
    assertEquals(2, snapshots.list().size());

    Configuration expiring =
        ConfigurationFile.of(
                "a.yaml", directory, "auto_snapshot_lifetime_in_hours: 1".getBytes(UTF_8))
            .read(new Overrides().dataDirectory(data).thriftPort(0));
    try (Server unused =
        Server.start(expiring, Clock.offset(Clock.systemUTC(), Duration.ofHours(2)))) {
      Eventually.holds(
          "the automatic one is gone",
          () -> Invocation.of("snapshot", "list", "--data-dir", data).out().startsWith("named"));
    }
  }

  /** As "serve --data-dir" does, with no file of the application's. */
  static Server serve(Path snapshot) {
    Overrides flags =
        new Overrides().dataDirectory(snapshot).thriftPort(0).nativePort(Overrides.NO_PORT);
    return Server.start(ConfigurationFile.sample().read(flags), Clock.systemUTC());
  }

  private static void write(
      TestServer server,
      int writer,
      AtomicIntegerArray acknowledged,
      AtomicBoolean writing,
      CountDownLatch underWay) {
    try (ThriftClient client = server.connect()) {
      for (int i = 0; writing.get(); i++) {
        Notes.write(client, writer + "-" + i, text(i));
        if (acknowledged.incrementAndGet(writer) == WRITES_BEFORE_SNAPSHOT) {
          underWay.countDown();
        }
      }
    }
  }

  /** Large enough that flushes and compactions run meanwhile. */
  private static String text(int i) {
    return i + " " + "x".repeat(2000);
  }
}
