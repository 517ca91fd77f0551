package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.server.ChildServer;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * Calls through a mirror that is following, against the same calls straight to Cassandra 2.2.19, in
 * alternating turns. Straight writes go to a family that is not mirrored.
 */
@Tag("soak")
class MirrorBenchmark {
  private static final int CALLERS = Integer.getInteger("callers", 8);
  private static final int TURNS = Integer.getInteger("turns", 2);
  private static final Duration TURN = Duration.ofMillis(Integer.getInteger("turnMillis", 1500));

  /** Of a disposable, empty node on loopback, to use in place of a new one. */
  private static final Integer RUNNING_PORT = Integer.getInteger("oldPort");

  private static final int ROWS = 2000;
  private static final String STRAIGHT = "Straight";

  private interface Workload {
    void call(Shop shop, String family, String key);
  }

  @Test
  @Timeout(1800)
  void followingAgainstStraight(@TempDir Path directory) throws Exception {
    ReferenceCassandra node = new ReferenceCassandra("2.2.19", directory.resolve("old")).heap("1G");
    Map<String, Workload> workloads = new LinkedHashMap<>();
    workloads.put("batch_mutate of 10", MirrorBenchmark::writeRow);
    workloads.put("insert", (shop, family, key) -> shop.put(family, key, column(0)));
    workloads.put("get_slice of 10", (shop, family, key) -> shop.row(family, key));
    ServerProcess process = RUNNING_PORT == null ? node.start() : null;
    try (process) {
      InetSocketAddress old =
          process == null
              ? new InetSocketAddress(InetAddress.getLoopbackAddress(), RUNNING_PORT)
              : node.thriftAddress();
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
              List.of("-Xmx256m"),
              "--mirror=127.0.0.1:" + old.getPort(),
              "--exclude=Shop." + STRAIGHT)) {
        MirrorDesk desk = new MirrorDesk(mirror.dataDirectory());
        desk.awaitSafe();
        workloads.forEach((name, workload) -> compare(name, workload, old, mirror.address()));
        MirrorReport report = desk.await(it -> it.figures().isSafe());
        System.out.println(report);
        assertEquals(List.of(), report.differences());
      }
    }
  }

  private static void compare(
      String name, Workload workload, InetSocketAddress old, InetSocketAddress mirror) {
    long straight = 0;
    long mirrored = 0;
    // The first half of the turns warms both servers up.
    for (int turn = -TURNS; turn < TURNS; turn++) {
      long through = callsInTurn(mirror, Shop.ITEMS, workload);
      long direct = callsInTurn(old, STRAIGHT, workload);
      mirrored += turn < 0 ? 0 : through;
      straight += turn < 0 ? 0 : direct;
    }
    long millis = TURNS * TURN.toMillis();
    System.out.printf(
        "| %s | %,d | %,d | %.2f |%n",
        name, 1000 * straight / millis, 1000 * mirrored / millis, (double) mirrored / straight);
  }

  private static long callsInTurn(InetSocketAddress server, String family, Workload workload) {
    long end = System.nanoTime() + TURN.toNanos();
    Supplier<Long> caller =
        () -> {
          long calls = 0;
          try (Shop shop = new Shop(server)) {
            for (; System.nanoTime() < end; calls++) {
              workload.call(shop, family, "row" + ThreadLocalRandom.current().nextInt(ROWS));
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

  private static void writeRow(Shop shop, String family, String key) {
    shop.mutate(
        family,
        key,
        IntStream.range(0, 10).mapToObj(i -> Mutation.of(column(i))).toArray(Mutation[]::new));
  }

  private static Column column(int number) {
    return Shop.column("field" + number, "x".repeat(50), Shop.now(), null);
  }
}
