package org.thriftstore.tool.bench;

import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** Loads one server, and measures workloads on it. */
public final class Benchmark {
  private static final int LOAD_BATCH_COLUMNS = 100;

  /** Range scans start at one of the ring's first rows, whose order is asked for in one call. */
  private static final int MAX_SCANNED_ROWS = 10_000;

  /** A server's JIT needs this many warm-up periods however few workloads there are. */
  private static final int LEAST_WARM_UP_PERIODS = 3;

  private final ThriftEndpoint server;
  private final BenchPlan plan;
  private final PrintWriter log;
  private final Clock clock;
  private final Dataset dataset;
  private final Calls calls;
  private final SplittableRandom random = new SplittableRandom(1);

  public Benchmark(ThriftEndpoint server, BenchPlan plan, PrintWriter log, Clock clock) {
    this.server = server;
    this.plan = plan;
    this.log = log;
    this.clock = clock;
    this.dataset = new Dataset(plan);
    this.calls = new Calls(server.generation());
  }

  /** Runs the whole plan in a keyspace of its own, drops that again, and returns the report. */
  public String run() {
    if (!calls.isModern() && plan.workloads().contains(Workload.INDEXED)) {
      log.println("Leaving out indexed reads, as a classic server has no indexes");
    }
    BenchKeyspace keyspace = new BenchKeyspace(server);
    keyspace.create();
    load();
    Map<Workload, Measurement> results =
        measure(
            plan.workloads(
                workload ->
                    workload.reads() && (calls.isModern() || workload != Workload.INDEXED)));
    results.putAll(measure(plan.workloads(workload -> !workload.reads())));
    keyspace.drop();
    return Reports.ofServer(results);
  }

  void load() {
    int batchesPerRow = (dataset.columns() + LOAD_BATCH_COLUMNS - 1) / LOAD_BATCH_COLUMNS;
    long batches = (long) dataset.rows() * batchesPerRow;
    AtomicLong next = new AtomicLong();
    try (Connections connections = new Connections(server, plan.connections(), log)) {
      List<BooleanSupplier> loaders = new ArrayList<>();
      for (ThriftClient client : connections.clients()) {
        loaders.add(
            () -> {
              long batch = next.getAndIncrement();
              if (batch < batches) {
                loadBatch(
                    client,
                    (int) (batch / batchesPerRow),
                    (int) (batch % batchesPerRow) * LOAD_BATCH_COLUMNS);
              }
              return batch < batches;
            });
      }
      connections
          .repeater()
          .repeat(
              loaders,
              "Loading %,d rows of %,d columns".formatted(dataset.rows(), dataset.columns()),
              () -> (double) next.get() / batches);
    }
  }

  private void loadBatch(ThriftClient client, int row, int firstColumn) {
    long timestamp = Caller.timestamp(clock);
    Bytes key = Dataset.label(row);
    int count = Math.min(LOAD_BATCH_COLUMNS, dataset.columns() - firstColumn);
    IntFunction<Cell> cells = dataset.cells(row, firstColumn, timestamp);
    calls.batch(client, Calls.WIDE, key, count, cells);
    if (firstColumn == 0 && calls.isModern() && plan.workloads().contains(Workload.INDEXED)) {
      Cell group = new Cell(Calls.GROUP, Dataset.label(row / Workload.ROWS_PER_CALL), timestamp);
      int last = Workload.COLUMNS_PER_ROW;
      calls.batch(client, Calls.INDEXED, key, last + 1, i -> i == last ? group : cells.apply(i));
    }
  }

  /**
   * Warms all of them up before it measures any, so that none is timed while others' code compiles.
   */
  Map<Workload, Measurement> measure(List<Workload> workloads) {
    Map<Workload, Measurement> results = new EnumMap<>(Workload.class);
    if (workloads.isEmpty()) {
      return results;
    }
    List<Integer> ringOrder = workloads.contains(Workload.RANGE) ? ringOrder() : List.of();
    Duration warmUp =
        plan.warmUp()
            .multipliedBy(Math.max(LEAST_WARM_UP_PERIODS, workloads.size()))
            .dividedBy(workloads.size());
    try (Connections connections = new Connections(server, plan.connections(), log)) {
      List<ThriftClient> all = connections.clients();
      // Busy connections starve the JIT of CPU, so it catches up in a second round on just one.
      for (List<ThriftClient> clients : List.of(all, all.subList(0, 1))) {
        for (Workload workload : workloads) {
          time(
              connections.repeater(),
              clients,
              workload,
              ringOrder,
              warmUp.dividedBy(2),
              "Warming up ");
        }
      }
      for (Workload workload : workloads) {
        results.put(
            workload,
            time(connections.repeater(), all, workload, ringOrder, plan.duration(), "Measuring "));
      }
    }
    return results;
  }

  private Measurement time(
      Repeater repeater,
      List<ThriftClient> clients,
      Workload workload,
      List<Integer> ringOrder,
      Duration duration,
      String activity) {

    long startNanos = System.nanoTime();
    List<TimedCalls> parts = new ArrayList<>();
    for (ThriftClient client : clients) {
      parts.add(
          new TimedCalls(
              new Caller(client, calls, dataset, ringOrder, clock, random.split()),
              workload,
              startNanos + duration.toNanos()));
    }
    repeater.repeat(
        parts,
        activity + workload.title(),
        () -> (double) (System.nanoTime() - startNanos) / duration.toNanos());
    return TimedCalls.total(parts, Duration.ofNanos(System.nanoTime() - startNanos));
  }

  private List<Integer> ringOrder() {
    int count = Math.min(dataset.rows(), MAX_SCANNED_ROWS);
    try (ThriftClient client = server.connect(Calls.KEYSPACE)) {
      List<Integer> rows =
          client.call(calls.range(Bytes.EMPTY, count, SlicePredicate.first(1))).stream()
              .map(row -> Dataset.numberOf(row.key()))
              .toList();
      if (Set.copyOf(rows).size() != count) {
        throw ReplyCheck.wrong("a scan for " + count + " rows found " + Set.copyOf(rows).size());
      }
      return rows;
    }
  }
}
