package org.thriftstore.server.takeover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.Server;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Shell;
import org.thriftstore.tool.transfer.Report;

/**
 * Takes over what Cassandra 2.2.19 has loaded, in a 256 MB heap. It checks the answers, and prints
 * the figures of docs/takeover.md. The properties {@code takeover.rows} (a list), {@code
 * takeover.cells} and {@code takeover.sstables} set the sizes.
 */
@Tag("soak")
@Timeout(value = 3, unit = TimeUnit.HOURS)
class TakeoverScaleTest {
  private static final int CONNECTIONS = 8;
  private static final int PER_CALL = 100;
  private static final String FAMILY = "Data";
  private static final Bytes WIDE = Bytes.utf8("wide");

  @TempDir Path directory;

  @Test
  void rowsOfAKilobyte() throws Exception {
    for (String size : System.getProperty("takeover.rows", "1000000").split(",", -1)) {
      int rows = Integer.parseInt(size);
      Path node = directory.resolve("rows" + rows);
      double loaded = load(cassandra(node), rows, row -> Map.entry(Bytes.ofInt(row), fields(row)));
      killHalfWay(node);
      double taken = adopt(node, rows, 10L * rows);
      System.out.printf(
          "%,d rows: loaded in %.1f s, taken over in %.1f s, %.1f times as fast%n",
          rows, loaded, taken, loaded / taken);
      assertRead(node, Bytes.ofInt(rows - 1), fields(rows - 1));
    }
  }

  @Test
  void oneWideRow() throws Exception {
    int cells = Integer.getInteger("takeover.cells", 10_000_000);
    load(cassandra(directory), cells, cell -> Map.entry(WIDE, List.of(column(cell, cell, 8))));
    System.out.printf(
        "A row of %,d cells: taken over in %.1f s%n", cells, adopt(directory, 1, cells));
    assertRead(
        directory, WIDE, IntStream.range(0, 10).mapToObj(cell -> column(cell, cell, 8)).toList());
  }

  /**
   * They are links to one file, so every row is in all of them, which is the merge's worst case.
   */
  @Test
  void manySstablesInOneFamily() throws Exception {
    int sstables = Integer.getInteger("takeover.sstables", 1000);
    ReferenceCassandra node = cassandra(directory);
    load(node, 1000, row -> Map.entry(Bytes.ofInt(row), fields(row)));
    node.start().close();
    List<Path> components;
    try (Stream<Path> files = Files.walk(directory.resolve("data/Scale"))) {
      components = files.filter(file -> file.getFileName().toString().startsWith("lb-1-")).toList();
    }
    assertFalse(components.isEmpty());
    for (int generation = 101; generation < 100 + sstables; generation++) {
      for (Path file : components) {
        Files.createLink(
            file.resolveSibling(
                file.getFileName().toString().replace("-1-", "-" + generation + "-")),
            file);
      }
    }
    System.out.printf(
        "%,d SSTables of 1 MB: taken over in %.1f s%n", sstables, adopt(directory, 1000, 10_000));
    assertRead(directory, Bytes.ofInt(7), fields(7));
  }

  private static ReferenceCassandra cassandra(Path node) {
    return new ReferenceCassandra("2.2.19", node)
        .heap("2G")
        .setting("write_request_timeout_in_ms", 120_000);
  }

  private static List<Column> fields(int row) {
    return IntStream.range(0, 10).mapToObj(field -> column(field, 10L * row + field, 100)).toList();
  }

  private static Column column(int name, long seed, int valueBytes) {
    byte[] value = new byte[valueBytes];
    new SplittableRandom(seed).nextBytes(value);
    return new Column(Bytes.ofInt(name), Bytes.wrap(value), seed + 1);
  }

  /** Gives the seconds that the writes took, and stops the node without a flush. */
  @SuppressWarnings("try") // The node need only run.
  private static double load(
      ReferenceCassandra node, int count, IntFunction<Map.Entry<Bytes, List<Column>>> writes)
      throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    try (ServerProcess running = node.start()) {
      HostAndPort address = HostAndPort.fromParts("127.0.0.1", node.thriftAddress().getPort());
      Shell.setUp(
          address,
          ClientOptions.DEFAULT,
          Clock.systemUTC(),
          "the schema",
          "create keyspace Scale; use Scale; create column family Data;");
      AtomicInteger next = new AtomicInteger();
      Callable<Object> writer = Executors.callable(() -> write(node, next, count, writes));
      long start = System.nanoTime();
      for (Future<Object> done : threads.invokeAll(Collections.nCopies(CONNECTIONS, writer))) {
        done.get();
      }
      return (System.nanoTime() - start) / 1e9;
    } finally {
      threads.shutdownNow();
    }
  }

  private static void write(
      ReferenceCassandra node,
      AtomicInteger next,
      int count,
      IntFunction<Map.Entry<Bytes, List<Column>>> writes) {
    try (ThriftClient client = ThriftClient.open(node.thriftAddress())) {
      client.call(new ModernCall.SetKeyspace("Scale"));
      for (int first = next.getAndAdd(PER_CALL); first < count; first = next.getAndAdd(PER_CALL)) {
        Map<Bytes, Map<String, List<Mutation>>> batch = new HashMap<>();
        for (int i = first; i < Math.min(count, first + PER_CALL); i++) {
          Map.Entry<Bytes, List<Column>> write = writes.apply(i);
          List<Mutation> row =
              batch
                  .computeIfAbsent(write.getKey(), key -> Map.of(FAMILY, new ArrayList<>()))
                  .get(FAMILY);
          write.getValue().forEach(column -> row.add(Mutation.of(ColumnOrSuperColumn.of(column))));
        }
        client.call(new ModernCall.BatchMutate(batch, ConsistencyLevel.ONE));
      }
    }
  }

  private static Process startAdopt(Path node) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx256m"));
    command.addAll(
        OldServer.command("adopt", "--from", node, "--data-dir", node.resolve("adopted")));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(node.resolve("adopt.log").toFile())
        .start();
  }

  private static void killHalfWay(Path node) throws Exception {
    Path target = node.resolve("adopted");
    Process process = startAdopt(node);
    while (process.isAlive()
        && Stream.ofNullable(target.toFile().listFiles())
            .flatMap(Stream::of)
            .allMatch(file -> file.length() < 1 << 20)) {
      Thread.sleep(5);
    }
    process.destroyForcibly().waitFor();
    assertThrows(
        OperatorException.class, () -> OldServer.serveAdopted(target, Clock.systemUTC()).close());
  }

  private static double adopt(Path node, long rows, long cells) throws Exception {
    long start = System.nanoTime();
    int status = startAdopt(node).waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    String output = Files.readString(node.resolve("adopt.log"));
    assertEquals(0, status, output);
    assertTrue(
        output.contains(
            "Scale.Data: " + Report.count(rows, "row") + ", " + Report.count(cells, "cell")),
        output);
    return seconds;
  }

  private static void assertRead(Path node, Bytes key, List<Column> expected) {
    try (Server server = OldServer.serveAdopted(node.resolve("adopted"), Clock.systemUTC());
        ThriftClient client = ThriftClient.open(server.thriftAddress())) {
      client.call(new ModernCall.SetKeyspace("Scale"));
      List<ColumnOrSuperColumn> row =
          client.call(
              new ModernCall.GetSlice(
                  key, new ColumnParent(FAMILY), SlicePredicate.first(10), ConsistencyLevel.ONE));
      assertEquals(expected, Lists.transform(row, ColumnOrSuperColumn::column));
    }
  }
}
