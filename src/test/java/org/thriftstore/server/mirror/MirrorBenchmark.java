package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.server.ChildServer;
import org.thriftstore.tool.bench.Prose;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * Calls through a mirror that is following, against the same calls straight to Cassandra 2.2.19 and
 * through a bare relay, in alternating turns. Writes are of text into new rows, and those that go
 * round the mirror are to a family that is not mirrored. It runs with all cores shared, and then
 * with one set aside for the mirror, which takes Linux's taskset.
 */
@Tag("soak")
class MirrorBenchmark {
  private static final int CALLERS = Integer.getInteger("callers", 8);
  private static final int TURNS = Integer.getInteger("turns", 6);
  private static final Duration TURN = Duration.ofMillis(Integer.getInteger("turnMillis", 2000));

  private static final int ROWS = 2000;
  private static final int VALUE_BYTES = 100;
  private static final String STRAIGHT = "Straight";

  private interface Workload {
    void call(Shop shop, String family);
  }

  private record Way(InetSocketAddress server, String family) {}

  private final Prose prose = new Prose(VALUE_BYTES);
  private final AtomicLong newRows = new AtomicLong(ROWS);

  @Test
  @Timeout(1800)
  void followingAgainstStraight(@TempDir Path directory) throws Exception {
    ReferenceCassandra node = new ReferenceCassandra("2.2.19", directory.resolve("old")).heap("2G");
    Map<String, Workload> workloads = new LinkedHashMap<>();
    workloads.put("get_slice of 10", (shop, family) -> shop.row(family, oldKey()));
    workloads.put("insert", (shop, family) -> shop.put(family, newKey(), column(0)));
    workloads.put("batch_mutate of 10", (shop, family) -> writeRow(shop, family, newKey()));
    try (ServerProcess cassandra = node.start();
        BareRelay relay = new BareRelay(node.thriftAddress())) {
      InetSocketAddress old = node.thriftAddress();
      Shop.define(old);
      try (Shop shop = new Shop(old)) {
        shop.client.call(new ModernCall.SystemAddColumnFamily(Shop.family(STRAIGHT)));
        for (int row = 0; row < ROWS; row++) {
          writeRow(shop, Shop.ITEMS, "row" + row);
          writeRow(shop, STRAIGHT, "row" + row);
        }
      }
      try (ChildServer mirror =
          ChildServer.start(
              directory.resolve("new"),
              "<Storage/>",
              List.of("-Xmx2g"),
              "--mirror=127.0.0.1:" + old.getPort(),
              "--exclude=Shop." + STRAIGHT)) {
        MirrorDesk desk = new MirrorDesk(mirror.dataDirectory());
        desk.awaitSafe();
        List<Way> ways =
            List.of(
                new Way(old, STRAIGHT),
                new Way(mirror.address(), Shop.ITEMS),
                new Way(relay.address(), STRAIGHT));
        System.out.println("| Cores shared | Straight | Mirror | Bare relay |");
        workloads.forEach((name, workload) -> compare(name, workload, ways, TURNS));

        int last = Runtime.getRuntime().availableProcessors() - 1;
        long callers = ProcessHandle.current().pid();
        try {
          pin(mirror.pid(), last, last);
          pin(cassandra.pid(), 0, last - 1);
          pin(callers, 0, last - 1);
          System.out.println("| A core for the mirror | Straight | Mirror |");
          workloads.forEach((name, workload) -> compare(name, workload, ways.subList(0, 2), 2));
        } finally {
          pin(callers, 0, last);
        }
        MirrorReport report = desk.await(it -> it.figures().isSafe());
        System.out.println(report);
        assertEquals(List.of(), report.differences());
      }
    }
  }

  private static void pin(long pid, int firstCore, int lastCore) throws Exception {
    Process taskset =
        new ProcessBuilder("taskset", "-apc", firstCore + "-" + lastCore, Long.toString(pid))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertEquals(0, taskset.waitFor());
  }

  /** Prints each way's calls a second, and their ratio to the first's. */
  private static void compare(String name, Workload workload, List<Way> ways, int warmingTurns) {
    long[] calls = new long[ways.size()];
    for (int turn = -warmingTurns; turn < TURNS; turn++) {
      for (int way = 0; way < calls.length; way++) {
        long made = callsInTurn(ways.get(way), workload);
        calls[way] += turn < 0 ? 0 : made;
      }
    }
    StringBuilder row = new StringBuilder("| " + name + " |");
    for (long made : calls) {
      row.append(
          " %,d (%.2f) |"
              .formatted(1000 * made / (TURNS * TURN.toMillis()), (double) made / calls[0]));
    }
    System.out.println(row);
  }

  private static long callsInTurn(Way way, Workload workload) {
    long end = System.nanoTime() + TURN.toNanos();
    Supplier<Long> caller =
        () -> {
          long calls = 0;
          try (Shop shop = new Shop(way.server())) {
            for (; System.nanoTime() < end; calls++) {
              workload.call(shop, way.family());
            }
          }
          return calls;
        };
    List<CompletableFuture<Long>> callers =
        Stream.generate(() -> CompletableFuture.supplyAsync(caller, it -> new Thread(it).start()))
            .limit(CALLERS)
            .toList();
    return callers.stream().mapToLong(CompletableFuture::join).sum();
  }

  private static String oldKey() {
    return "row" + ThreadLocalRandom.current().nextInt(ROWS);
  }

  private String newKey() {
    return "row" + newRows.getAndIncrement();
  }

  private void writeRow(Shop shop, String family, String key) {
    shop.mutate(
        family,
        key,
        IntStream.range(0, 10).mapToObj(i -> Mutation.of(column(i))).toArray(Mutation[]::new));
  }

  private Column column(int number) {
    Bytes value = prose.at(ThreadLocalRandom.current().nextInt(), VALUE_BYTES);
    return new Column(Bytes.utf8("field" + number), value, Shop.now());
  }
}
