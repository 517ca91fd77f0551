package org.thriftstore.tool.bench;

import com.google.common.io.Closer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Measures prepared single-row reads and writes over the native protocol, one server at a time. */
public final class CqlComparison {
  private static final int PIPELINED_STREAMS = 16;
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final BenchPlan plan;
  private final Dataset dataset;
  private final Path directory;
  private final PrintWriter log;
  private final SplittableRandom random = new SplittableRandom(1);

  /** Each row has one value, so the plan's columns and workloads play no part. */
  public CqlComparison(BenchPlan plan, Path directory, PrintWriter log) {
    this.plan = plan;
    this.dataset = new Dataset(plan);
    this.directory = directory;
    this.log = log;
  }

  /** Returns the report. Thriftstore goes first, so that it is the one to meet a cold client. */
  public String run(Contender thriftstore, List<Contender> peers, boolean batchSync)
      throws IOException {
    Scorecard ours = score(thriftstore, batchSync);
    List<Scorecard> theirs = new ArrayList<>();
    for (Contender peer : peers) {
      theirs.add(score(peer, batchSync));
    }
    return Reports.ofComparison(ours, theirs);
  }

  private Scorecard score(Contender contender, boolean batchSync) throws IOException {
    log.println("== " + contender.name());
    Scorecard card = new Scorecard(contender.name());
    Contender.Running server =
        contender.start(
            Files.createTempDirectory(directory, contender.name() + "-"), batchSync, true);
    try (Closer closer = Closer.create();
        Repeater repeater = new Repeater(TIMEOUT, log)) {
      List<CqlConnection> connections = new ArrayList<>();
      while (connections.size() < plan.connections()) {
        connections.add(closer.register(new CqlConnection(server.nativeAddress())));
      }
      load(connections.get(0), repeater);
      // Reads go first, so that they meet no flush or compaction that the writes set off.
      for (boolean writes : List.of(false, true)) {
        List<Shape> shapes = List.of(new Shape(writes, 1), new Shape(writes, PIPELINED_STREAMS));
        for (Shape shape : shapes) {
          time(connections, repeater, shape, plan.warmUp(), "Warming up ");
        }
        for (Shape shape : shapes) {
          card.workloads()
              .put(
                  shape.title(), time(connections, repeater, shape, plan.duration(), "Measuring "));
        }
      }
    } finally {
      server.process().kill();
    }
    return card;
  }

  private void load(CqlConnection connection, Repeater repeater) throws IOException {
    connection.query(
        "CREATE KEYSPACE bench WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    connection.query(
        "CREATE TABLE "
            + PreparedCalls.TABLE
            + " (k text PRIMARY KEY, v blob) WITH compression = {'sstable_compression': ''}");
    PreparedCalls inserts = new PreparedCalls(connection, dataset, true, PIPELINED_STREAMS);
    AtomicInteger next = new AtomicInteger();
    BooleanSupplier loader =
        () -> {
          inserts.burst(next::getAndIncrement);
          return next.get() < dataset.rows();
        };
    repeater.repeat(
        List.of(loader),
        "Loading %,d rows".formatted(dataset.rows()),
        () -> (double) next.get() / dataset.rows());
  }

  private Measurement time(
      List<CqlConnection> connections,
      Repeater repeater,
      Shape shape,
      Duration duration,
      String activity)
      throws IOException {
    List<PreparedCalls> parts = new ArrayList<>();
    for (CqlConnection connection : connections) {
      parts.add(new PreparedCalls(connection, dataset, shape.writes(), shape.streams()));
    }
    long startNanos = System.nanoTime();
    List<BooleanSupplier> tasks = new ArrayList<>();
    for (PreparedCalls part : parts) {
      SplittableRandom rows = random.split();
      tasks.add(
          () -> {
            part.burst(() -> rows.nextInt(dataset.rows()));
            return System.nanoTime() - startNanos < duration.toNanos();
          });
    }
    repeater.repeat(
        tasks,
        activity + shape.title(),
        () -> (double) (System.nanoTime() - startNanos) / duration.toNanos());
    return PreparedCalls.total(parts, Duration.ofNanos(System.nanoTime() - startNanos));
  }

  private record Shape(boolean writes, int streams) {
    String title() {
      return (writes ? "INSERT, " : "SELECT, ") + streams + " in flight";
    }
  }
}
