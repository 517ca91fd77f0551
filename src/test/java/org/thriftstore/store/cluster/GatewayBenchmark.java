package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.ChildServer;
import org.thriftstore.store.Threads;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Prints the throughput of a gateway in its own JVM, beside that of the statements that it sends
 * when they go straight through the driver. Every reply is checked. It runs only when it is named.
 */
@Tag("soak")
@ExtendWith(TestCluster.Shared.class)
class GatewayBenchmark {
  private static final String XML =
      """
      <Storage><Keyspaces><Keyspace Name="bench">
        <ColumnFamily Name="reads"/><ColumnFamily Name="writes"/>
      </Keyspace></Keyspaces></Storage>
      """;
  private static final String SELECT =
      "SELECT column1, value, WRITETIME(value), TTL(value), original_ttl, WRITETIME(original_ttl)"
          + " FROM bench.reads WHERE key = ?";
  private static final String UPDATE =
      "UPDATE bench.writes USING TTL ? AND TIMESTAMP ? SET value = ? WHERE key = ? AND column1 = ?";
  private static final ColumnParent READS = new ColumnParent("reads");
  private static final ColumnParent WRITES = new ColumnParent("writes");
  private static final Bytes VALUE = Bytes.wrap(new byte[50]);
  private static final int CALLERS = 8;
  private static final int ROWS = 1000;
  private static final int COLUMNS = 100;
  private static final int MULTIGET_ROWS = 20;
  private static final int MULTIGET_COLUMNS = 10;
  private static final int ROUNDS = 4;
  private static final Duration WARM_UP = Duration.ofSeconds(8);
  private static final Duration TURN = Duration.ofSeconds(2);

  private record Workload(String name, Runnable direct, Consumer<ThriftClient> gateway) {}

  private final List<ThriftClient> clients = new ArrayList<>();

  @Test
  void compareWithTheDriver(TestCluster cluster, @TempDir Path directory) throws Exception {
    cluster.dropKeyspace("bench");
    String node = TestCluster.hostOf(cluster.options().contactPoints().get(0)).toString();
    try (ChildServer gateway = ChildServer.start(directory, XML, List.of(), "--cluster", node)) {
      while (clients.size() < CALLERS) {
        clients.add(SampleTable.using(gateway.connect(), "bench"));
      }
      IntStream.range(0, ROWS).forEach(row -> writeRow(clients.get(0), READS, Bytes.ofInt(row)));
      System.out.printf("%-24s %10s %10s %6s%n", "calls a second", "driver", "gateway", "ratio");
      List<Workload> workloads = workloads(cluster.session());
      for (Workload workload : workloads) {
        callsPerSecond(workload.gateway(), WARM_UP);
        callsPerSecond(unused -> workload.direct().run(), WARM_UP);
      }
      for (Workload workload : workloads) {
        compare(workload);
      }
      clients.forEach(ThriftClient::close);
    }
    cluster.dropKeyspace("bench");
  }

  /** The two take turns, so that a change in the node's state meets both. */
  private void compare(Workload workload) throws Exception {

    double driver = 0;
    double gateway = 0;
    for (int round = 0; round < ROUNDS; round++) {
      driver += callsPerSecond(unused -> workload.direct().run(), TURN) / ROUNDS;
      gateway += callsPerSecond(workload.gateway(), TURN) / ROUNDS;
    }
    System.out.printf(
        "%-24s %10.0f %10.0f %6.2f%n", workload.name(), driver, gateway, gateway / driver);
  }

  private double callsPerSecond(Consumer<ThriftClient> call, Duration length) throws Exception {
    LongAdder calls = new LongAdder();
    long start = System.nanoTime();
    Threads.run(
        CALLERS,
        thread -> {
          while (System.nanoTime() - start < length.toNanos()) {
            call.accept(clients.get(thread));
            calls.increment();
          }
        });
    return calls.sum() * 1e9 / (System.nanoTime() - start);
  }

  private static List<Workload> workloads(CqlSession session) {
    PreparedStatement one = session.prepare(SELECT + " AND column1 = ?");
    PreparedStatement row = session.prepare(SELECT);
    PreparedStatement update = session.prepare(UPDATE);
    return List.of(
        new Workload(
            "get",
            () -> assertNotNull(session.execute(read(one, 1, any(ROWS), any(COLUMNS))).one()),
            client -> {
              ColumnPath path = new ColumnPath("reads", null, any(COLUMNS));
              assertNotNull(client.call(new ModernCall.Get(any(ROWS), path, ONE)).column());
            }),
        new Workload(
            "slice of 100",
            () ->
                assertEquals(COLUMNS, session.execute(read(row, COLUMNS, any(ROWS))).all().size()),
            client -> {
              SlicePredicate first = SlicePredicate.first(COLUMNS);
              assertEquals(
                  COLUMNS,
                  client.call(new ModernCall.GetSlice(any(ROWS), READS, first, ONE)).size());
            }),
        new Workload(
            "multiget, 20 rows of 10",
            () ->
                keys().stream()
                    .map(key -> session.executeAsync(read(row, MULTIGET_COLUMNS, key)))
                    .toList()
                    .forEach(page -> assertNotNull(page.toCompletableFuture().join().one())),
            client -> {
              SlicePredicate first = SlicePredicate.first(MULTIGET_COLUMNS);
              assertEquals(
                  MULTIGET_ROWS,
                  client.call(new ModernCall.MultigetSlice(keys(), READS, first, ONE)).size());
            }),
        new Workload(
            "insert",
            () -> session.execute(write(update, any(ROWS), any(COLUMNS))),
            client ->
                client.call(new ModernCall.Insert(any(ROWS), WRITES, column(any(COLUMNS)), ONE))),
        new Workload(
            "batch of 100",
            () -> {
              Bytes key = any(ROWS);
              var batch = BatchStatement.builder(BatchType.UNLOGGED);
              IntStream.range(0, COLUMNS)
                  .forEach(name -> batch.addStatement(write(update, key, Bytes.ofInt(name))));
              session.execute(batch.setConsistencyLevel(ConsistencyLevel.ONE).build());
            },
            client -> writeRow(client, WRITES, any(ROWS))));
  }

  private static BoundStatement read(PreparedStatement select, int rows, Bytes... values) {
    return select
        .bind(Arrays.stream(values).map(Bytes::asBuffer).toArray())
        .setConsistencyLevel(ConsistencyLevel.ONE)
        .setPageSize(PageSizes.ofSmallRows().firstPageRows(rows));
  }

  private static BoundStatement write(PreparedStatement update, Bytes key, Bytes name) {
    return update
        .bind(0, System.currentTimeMillis(), VALUE.asBuffer(), key.asBuffer(), name.asBuffer())
        .setConsistencyLevel(ConsistencyLevel.ONE);
  }

  private static void writeRow(ThriftClient client, ColumnParent parent, Bytes key) {
    List<Mutation> columns =
        IntStream.range(0, COLUMNS)
            .mapToObj(name -> Mutation.of(column(Bytes.ofInt(name))))
            .toList();
    client.call(
        new ModernCall.BatchMutate(Map.of(key, Map.of(parent.columnFamily(), columns)), ONE));
  }

  private static Column column(Bytes name) {
    return new Column(name, VALUE, System.currentTimeMillis());
  }

  private static List<Bytes> keys() {
    int first = ThreadLocalRandom.current().nextInt(ROWS - MULTIGET_ROWS);
    return IntStream.range(first, first + MULTIGET_ROWS).mapToObj(Bytes::ofInt).toList();
  }

  private static Bytes any(int bound) {
    return Bytes.ofInt(ThreadLocalRandom.current().nextInt(bound));
  }
}
