package org.thriftstore.tool.bench;

import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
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
  private final Dataset records;
  private final Dataset fresh;
  private final Calls calls;
  private final SplittableRandom random = new SplittableRandom(1);

  public Benchmark(ThriftEndpoint server, BenchPlan plan, PrintWriter log, Clock clock) {
    this.server = server;
    this.plan = plan;
    this.log = log;
    this.clock = clock;
    this.dataset = new Dataset(plan);
    this.records = dataset.records(plan.records());
    this.fresh = dataset.fresh();
    this.calls = new Calls(server.generation());
  }

  /** Runs the whole plan in a keyspace of its own, drops that again, and returns the report. */
  public String run() {
    if (!calls.isModern() && plan.workloads().stream().anyMatch(Workload::needsModernServer)) {
      log.println(
          "Leaving out indexed reads and new rows, which need tables that a classic server lacks");
    }
    BenchKeyspace keyspace = new BenchKeyspace(server);
    keyspace.create();
    load();
    Map<String, Measurement> results = new LinkedHashMap<>();
    for (Workload.Group group : Workload.Group.values()) {
      results.putAll(measure(group));
    }
    keyspace.drop();
    return Reports.ofServer(results);
  }

  /** Measures those of a group that are planned, by their titles. Records are loaded first. */
  Map<String, Measurement> measure(Workload.Group group) {
    List<Workload> workloads =
        plan.workloads(group).stream()
            .filter(workload -> calls.isModern() || !workload.needsModernServer())
            .toList();
    Map<String, Measurement> results = new LinkedHashMap<>();
    if (group == Workload.Group.RECORDS && !workloads.isEmpty()) {
      results.put(String.format(Locale.ROOT, "loading %,d records", records.rows()), loadRecords());
    }
    results.putAll(measure(workloads));
    return results;
  }

  /** Loads the wide rows. */
  void load() {
    int batchesPerRow = (dataset.columns() + LOAD_BATCH_COLUMNS - 1) / LOAD_BATCH_COLUMNS;
    new Loader(server, plan.connections(), log)
        .load(
            "Loading %,d rows of %,d columns".formatted(dataset.rows(), dataset.columns()),
            (long) dataset.rows() * batchesPerRow,
            (client, batch) ->
                loadBatch(
                    client,
                    (int) (batch / batchesPerRow),
                    (int) (batch % batchesPerRow) * LOAD_BATCH_COLUMNS));
  }

  private Measurement loadRecords() {
    return new Loader(server, plan.connections(), log)
        .load(
            "Loading %,d records".formatted(records.rows()),
            records.rows(),
            (client, row) ->
                calls.batch(
                    client,
                    records.table(),
                    Dataset.label((int) row),
                    records.columns(),
                    records.cells((int) row, 0, Caller.timestamp(clock))));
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
  Map<String, Measurement> measure(List<Workload> workloads) {
    Map<String, Measurement> results = new LinkedHashMap<>();
    if (workloads.isEmpty()) {
      return results;
    }
    List<Integer> ringOrder = workloads.contains(Workload.RANGE) ? ringOrder() : List.of();
    Caller.Loaded loaded = new Caller.Loaded(dataset, records, fresh, ringOrder);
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
              loaded,
              warmUp.multipliedBy(workload.periods()).dividedBy(2),
              "Warming up ");
        }
      }
      for (Workload workload : workloads) {
        Duration duration = plan.duration().multipliedBy(workload.periods());
        results.put(
            workload.title(),
            time(connections.repeater(), all, workload, loaded, duration, "Measuring "));
      }
    }
    return results;
  }

  private Measurement time(
      Repeater repeater,
      List<ThriftClient> clients,
      Workload workload,
      Caller.Loaded loaded,
      Duration duration,
      String activity) {

    long startNanos = System.nanoTime();
    List<TimedCalls> parts = new ArrayList<>();
    for (ThriftClient client : clients) {
      Caller caller = new Caller(client, calls, loaded, clock, random.split());
      parts.add(new TimedCalls(caller.until(startNanos + duration.toNanos(), workload)));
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
