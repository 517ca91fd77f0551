package org.thriftstore.legacy.history;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.server.Server;
import org.thriftstore.server.takeover.OldServer;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * Kills a real Cassandra at the end of a {@link History}, takes its files over, and then starts it
 * again to hear its own answers. The properties {@code releases}, {@code histories} and {@code
 * steps} try others, more and longer ones.
 */
@Tag("reference")
class RealHistoriesTest {
  private static final ImmutableList<String> PARTITIONERS =
      ImmutableList.of("RandomPartitioner", "ByteOrderedPartitioner", "Murmur3Partitioner");

  static Stream<Object[]> histories() {
    String[] releases =
        System.getProperty("releases", "1.2.19,2.0.17,2.1.22,2.2.19,3.11.19").split(",", -1);
    return IntStream.range(0, releases.length * Integer.getInteger("histories", 1))
        .mapToObj(seed -> new Object[] {releases[seed % releases.length], seed});
  }

  @ParameterizedTest
  @MethodSource("histories")
  @Timeout(600)
  void aKilledNodeReadsBackAsItsOwnReleaseReadsIt(String version, int seed, @TempDir Path directory)
      throws IOException {
    PointRelease release = new PointRelease(version);
    Maintenance maintenance =
        new Maintenance(ServerProcess.freePort(InetAddress.getLoopbackAddress()));
    ReferenceCassandra cassandra =
        new ReferenceCassandra(version, directory)
            .partitioner(PARTITIONERS.get(seed % PARTITIONERS.size()))
            .batchSync(true)
            .setting("auto_snapshot", false)
            // So that rows repeat their open range deletions, and the log has several segments.
            .setting("column_index_size_in_kb", 1)
            .setting("commitlog_segment_size_in_mb", 1)
            .jvmOption("-XX:TieredStopAtLevel=1")
            .jvmOption("-XX:+UseSerialGC");
    maintenance.jvmOptions().forEach(cassandra::jvmOption);
    boolean packsLog = release.isAtLeast("2.2") && seed % 2 == 1;
    boolean endsInBatch = release.isAtLeast("1.2") && !packsLog;
    if (packsLog) {
      cassandra.setting("commitlog_compression", List.of(Map.of("class_name", "LZ4Compressor")));
    }

    History history;
    ServerProcess process = cassandra.start();
    try (ThriftClient client = ThriftClient.open(cassandra.thriftAddress())) {
      history = new History(seed, release, client, maintenance);
      history.write(Integer.getInteger("steps", 800));
      if (endsInBatch) {
        LastBatch.write(client);
      }
    } finally {
      process.kill();
    }
    if (endsInBatch) {
      LastBatch.cutShort(directory.resolve("commitlog"));
    }

    // By the time that Cassandra is up again, the cells that live for a second will have expired.
    Clock later = Clock.offset(Clock.systemUTC(), Duration.ofSeconds(2));
    Map<String, List<String>> ours;
    try (Server server =
            OldServer.serve(directory.resolve("conf/cassandra.yaml"), later, new ArrayList<>());
        ThriftClient client = ThriftClient.open(server.thriftAddress())) {
      ours = history.answersOf(client);
      if (endsInBatch) {
        LastBatch.assertWhole(client);
      }
    }

    process = cassandra.start();
    try (ThriftClient client = ThriftClient.open(cassandra.thriftAddress())) {
      Map<String, List<String>> real = history.answersOf(client);
      assertTrue(real.values().stream().mapToInt(List::size).sum() > 100);
      real.forEach((table, lines) -> assertIterableEquals(lines, ours.get(table), table));
    } finally {
      process.kill();
    }
  }
}
