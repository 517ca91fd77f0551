package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Threads;
import org.thriftstore.tool.bench.Prose;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Far more data than the server's 256 MB heap holds. It checks the answers, and prints the figures
 * of docs/performance.md. The property {@code scale.millions} lists the sizes to report at.
 */
@Tag("soak")
class ScaleTest {
  private static final int CONNECTIONS = 4;
  private static final int CELLS_PER_BATCH = 100;
  private static final int CELLS_PER_ROW = 500;
  private static final int QUEUE_DELETIONS = 1_000_000;
  private static final int READS = 20_000;
  private static final int VALUE_BYTES = 50;
  private static final Prose TEXT = new Prose(VALUE_BYTES);
  private static final Bytes WIDE = utf8("wide");
  private static final String CONFIGURATION =
      """
      <Storage>
        <Keyspaces>
          <Keyspace Name="Scale"><ColumnFamily Name="Cells" CompareWith="LongType"/></Keyspace>
        </Keyspaces>
        <CommitLogSync>periodic</CommitLogSync>
        <CommitLogSyncPeriodInMS>10000</CommitLogSyncPeriodInMS>
      </Storage>
      """;

  @TempDir Path directory;

  @Test
  void dataFarBeyondTheHeapIsLoadedAndRead() throws Exception {
    try (ChildServer server = start()) {
      long loaded = 0;
      long writtenBytes = 0;
      for (String millions : System.getProperty("scale.millions", "10,100").split(",", -1)) {
        long cells = Long.parseLong(millions) * 1_000_000;
        System.out.printf("%n%,d cells, of which %,d are in one row%n", cells, cells / 10);
        load(server, loaded / CELLS_PER_BATCH, cells / CELLS_PER_BATCH, ScaleTest::tableBatch);
        loaded = cells;
        writtenBytes += writtenBytes(server);
        System.out.printf(
            "  bytes written for each byte of a name or value: %.2f%n",
            (double) writtenBytes / cells / (Long.BYTES + VALUE_BYTES));
        System.out.printf("  heap in use: %d MB%n", leastHeapMegabytes());
        assertFalse(server.log().contains("ERROR"), server.log());
        server.kill();
        restart(server, "kill -9");
        server.close();
        restart(server, "SIGTERM");
        System.out.printf("  disk: %,d MB%n", diskBytes(server) >> 20);
        read(server, cells);
      }
    }
  }

  @Test
  void theHeadOfAQueueIsFoundBehindAMillionDeletions() throws Exception {
    try (ChildServer server = start();
        ThriftClient client = connect(server)) {
      for (boolean byRange : List.of(false, true)) {
        Bytes key = utf8("queue " + byRange);
        System.out.printf(
            "%nA queue with %,d %s deletions%n", QUEUE_DELETIONS, byRange ? "range" : "column");
        load(
            server,
            0,
            2 * QUEUE_DELETIONS / CELLS_PER_BATCH,
            batch -> batch(key, batch * CELLS_PER_BATCH, name -> Mutation.of(column(key, name))));
        load(
            server,
            0,
            QUEUE_DELETIONS / CELLS_PER_BATCH,
            batch -> batch(key, batch * CELLS_PER_BATCH, name -> deletion(name, byRange)));
        time(
            "the first two reads",
            0,
            2,
            unused ->
                assertEquals(
                    columns(key, QUEUE_DELETIONS, 1), slice(client, key, Bytes.EMPTY, false, 1)));
        time(
            "reading and deleting the head",
            READS,
            READS,
            taken -> {
              long head = QUEUE_DELETIONS + taken;
              assertEquals(columns(key, head, 1), slice(client, key, Bytes.EMPTY, false, 1));
              client.call(
                  new ModernCall.BatchMutate(
                      Map.of(key, Map.of("Cells", List.of(deletion(head, byRange)))), ONE));
            });
      }
    }
  }

  /** Every tenth batch goes to the wide row. */
  private static ModernCall.BatchMutate tableBatch(long batch) {
    boolean wide = batch % 10 == 0;
    long cell = (wide ? batch / 10 : batch - batch / 10 - 1) * CELLS_PER_BATCH;
    Bytes key = wide ? WIDE : utf8("row" + cell / CELLS_PER_ROW);
    return batch(key, wide ? cell : cell % CELLS_PER_ROW, name -> Mutation.of(column(key, name)));
  }

  private static ModernCall.BatchMutate batch(
      Bytes key, long firstName, LongFunction<Mutation> mutation) {
    List<Mutation> mutations =
        LongStream.range(firstName, firstName + CELLS_PER_BATCH).mapToObj(mutation).toList();
    return new ModernCall.BatchMutate(Map.of(key, Map.of("Cells", mutations)), ONE);
  }

  private static Mutation deletion(long name, boolean byRange) {
    Bytes bytes = Bytes.ofLong(name);
    return Mutation.of(
        new Deletion(
            2L,
            null,
            byRange
                ? SlicePredicate.range(bytes, bytes, false, 1)
                : SlicePredicate.names(List.of(bytes))));
  }

  private static void load(
      ChildServer server, long from, long to, LongFunction<ModernCall.BatchMutate> batches)
      throws Exception {
    AtomicLong next = new AtomicLong(from);
    Histogram micros = new ConcurrentHistogram(3);
    long start = System.nanoTime();
    Threads.run(
        CONNECTIONS,
        thread -> {
          try (ThriftClient client = connect(server)) {
            for (long batch; (batch = next.getAndIncrement()) < to; ) {
              long sent = System.nanoTime();
              client.call(batches.apply(batch));
              micros.recordValue((System.nanoTime() - sent) / 1000);
            }
          }
        });
    System.out.printf(
        "  load: %,.0f cells/s, each batch %s%n",
        (to - from) * CELLS_PER_BATCH * 1e9 / (System.nanoTime() - start), percentiles(micros));
  }

  private static void read(ChildServer server, long cells) {
    Random random = new Random(1);
    long rows = (cells - cells / 10) / CELLS_PER_ROW;
    try (ThriftClient client = connect(server)) {
      time(
          "one cell of a random row",
          READS,
          READS,
          unused -> {
            long name = random.nextInt(CELLS_PER_ROW);
            Bytes key = utf8("row" + random.nextLong(rows));
            assertEquals(columns(key, name, 1), slice(client, key, Bytes.ofLong(name), false, 1));
          });
      time(
          "100 cells of a random row",
          READS,
          READS,
          unused -> {
            Bytes key = utf8("row" + random.nextLong(rows));
            assertEquals(columns(key, 0, 100), slice(client, key, Bytes.EMPTY, false, 100));
          });
      time(
          "100 cells of the wide row, reversed",
          READS,
          READS,
          unused -> {
            long first = random.nextLong(cells / 10 - 100);
            assertEquals(
                columns(WIDE, first, 100),
                Lists.reverse(slice(client, WIDE, Bytes.ofLong(first + 99), true, 100)));
          });
      assertEquals(
          cells / 10,
          (long)
              client.call(
                  new ModernCall.GetCount(
                      WIDE,
                      new ColumnParent("Cells"),
                      SlicePredicate.first(Integer.MAX_VALUE),
                      ONE)));
    }
  }

  private static void time(String what, int warmUps, int measured, LongConsumer action) {
    Histogram micros = new Histogram(3);
    for (int i = 0; i < warmUps + measured; i++) {
      long start = System.nanoTime();
      action.accept(i);
      if (i >= warmUps) {
        micros.recordValue((System.nanoTime() - start) / 1000);
      }
    }
    System.out.printf("  %s: %s%n", what, percentiles(micros));
  }

  private static String percentiles(Histogram micros) {
    return String.format(
        "p50 %,d us, p99 %,d us, max %,d us",
        micros.getValueAtPercentile(50), micros.getValueAtPercentile(99), micros.getMaxValue());
  }

  private static List<Column> slice(
      ThriftClient client, Bytes key, Bytes start, boolean reversed, int count) {
    SlicePredicate predicate = SlicePredicate.range(start, Bytes.EMPTY, reversed, count);
    return client
        .call(new ModernCall.GetSlice(key, new ColumnParent("Cells"), predicate, ONE))
        .stream()
        .map(ColumnOrSuperColumn::column)
        .toList();
  }

  private static List<Column> columns(Bytes key, long first, int count) {
    return LongStream.range(first, first + count).mapToObj(name -> column(key, name)).toList();
  }

  private static Column column(Bytes key, long name) {
    int place = key.hashCode() * 1_000_003 + (int) name * VALUE_BYTES;
    return new Column(Bytes.ofLong(name), TEXT.at(place, VALUE_BYTES), 1);
  }

  /**
   * What this run of the server has sent to the disk, as Linux counts it: log, flushes and merges.
   */
  private static long writtenBytes(ChildServer server) throws IOException {
    String counts = Files.readString(Path.of("/proc", Long.toString(server.pid()), "io"));
    return Long.parseLong(
        Pattern.compile("(?m)^write_bytes: (\\d+)")
            .matcher(counts)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  private ChildServer start() throws IOException {
    return ChildServer.start(directory, CONFIGURATION, List.of("-Xmx256m", "-Xlog:gc:gc.log"));
  }

  private static void restart(ChildServer server, String after) throws IOException {
    long start = System.nanoTime();
    server.start();
    connect(server).close();
    System.out.printf("  start after %s: %,d ms%n", after, (System.nanoTime() - start) / 1_000_000);
  }

  /**
   * The least that a collection left in the last quarter of the load, which is near the live set.
   */
  private int leastHeapMegabytes() throws IOException {
    List<Integer> after =
        Pattern.compile("M->(\\d+)M")
            .matcher(Files.readString(directory.resolve("gc.log")))
            .results()
            .map(match -> Integer.valueOf(match.group(1)))
            .toList();
    return Collections.min(after.subList(after.size() * 3 / 4, after.size()));
  }

  private static long diskBytes(ChildServer server) throws IOException {
    try (Stream<Path> files = Files.list(server.dataDirectory())) {
      return files.map(Path::toFile).mapToLong(File::length).sum();
    }
  }

  private static ThriftClient connect(ChildServer server) {
    ThriftClient client = server.connect();
    client.call(new ModernCall.SetKeyspace("Scale"));
    return client;
  }
}
