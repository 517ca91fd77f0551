package org.thriftstore.server.monitor;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.server.monitor.Status.Storage;

/** The server's meters, in Prometheus's format. No client's address or text is ever a label. */
final class Metrics implements AutoCloseable {
  private static final List<Duration> LATENCY_BUCKETS =
      LongStream.of(50, 200, 1_000, 5_000, 20_000, 100_000, 500_000, 2_000_000, 10_000_000)
          .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
          .toList();

  private record Call(Api api, String name) {
    Tags tags() {
      return Tags.of("api", api.label(), "call", name);
    }
  }

  private record Failure(Call call, String error) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Call, Timer> timers = new ConcurrentHashMap<>();
  private final Map<Failure, Counter> failures = new ConcurrentHashMap<>();
  private final MultiGauge tableDiskBytes =
      MultiGauge.builder("thriftstore.table.disk")
          .baseUnit("bytes")
          .description("A column family's data files")
          .register(registry);

  /** What the scrape in progress shows, which depends on its reader. */
  private Status shown;

  Metrics(Status first) {
    shown = first;
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    Gauge.builder("thriftstore.connections", () -> shown.connections())
        .description("Open client connections")
        .register(registry);
    Gauge.builder("thriftstore.healthy", () -> shown.problem() == null ? 1 : 0)
        .description("1 while /health gives 200")
        .register(registry);
    if (first.storage() != null) {
      watchBytes("disk", "The data files, the commit log and the snapshots", Storage::diskBytes);
      watchBytes("log", "The commit log", Storage::logBytes);
      watchBytes("snapshot", "What clearing the snapshots would free", Storage::snapshotBytes);
      watchBytes("disk.free", "What is left on the data's disk", Storage::freeBytes);
      watchCount("flushes", "Memtables written to data files", Storage::flushes);
      watchCount("compactions", "Merges of data files", Storage::compactions);
    }
    if (first.mirror() != null) {
      watchMirror();
    }
  }

  private void watchMirror() {
    for (String stage : List.of("following", "switched", "finished")) {
      Gauge.builder("thriftstore.mirror.stage", () -> mirror().stage().equals(stage) ? 1 : 0)
          .tag("stage", stage)
          .description("1 for the mirror's present stage")
          .register(registry);
    }
    mirrorLevel("safe", "1 while the next stage is safe", it -> it.isSafe() ? 1 : 0);
    mirrorLevel("tables", "Mirrored column families", Status.Mirroring::tables);
    mirrorLevel("tables.copied", "Those whose backfill is done", Status.Mirroring::tablesCopied);
    mirrorLevel("tables.equal", "Those that have proved equal", Status.Mirroring::tablesEqual);
    mirrorLevel("rows.in.doubt", "Rows that await a repair", Status.Mirroring::rowsInDoubt);
    mirrorCount("rows.copied", "Rows of the backfill", Status.Mirroring::rowsCopied);
    mirrorCount("rows.differed", "Rows found to differ", Status.Mirroring::rowsDiffered);
    mirrorCount("reads.compared", "Reads run on both sides", Status.Mirroring::readsCompared);
    mirrorCount("reads.differed", "Those with two answers", Status.Mirroring::readsDiffered);
  }

  private void mirrorLevel(
      String name, String description, ToLongFunction<Status.Mirroring> figure) {
    Gauge.builder("thriftstore.mirror." + name, () -> figure.applyAsLong(mirror()))
        .description(description)
        .register(registry);
  }

  private void mirrorCount(
      String name, String description, ToLongFunction<Status.Mirroring> figure) {
    FunctionCounter.builder(
            "thriftstore.mirror." + name, this, now -> (double) figure.applyAsLong(now.mirror()))
        .description(description)
        .register(registry);
  }

  private Status.Mirroring mirror() {
    return Objects.requireNonNull(shown.mirror());
  }

  private void watchBytes(String name, String description, ToLongFunction<Storage> figure) {
    Gauge.builder("thriftstore." + name, () -> figure.applyAsLong(storage()))
        .baseUnit("bytes")
        .description(description)
        .register(registry);
  }

  private void watchCount(String name, String description, ToLongFunction<Storage> figure) {
    FunctionCounter.builder(
            "thriftstore." + name, this, now -> (double) figure.applyAsLong(now.storage()))
        .description(description)
        .register(registry);
  }

  private Storage storage() {
    return Objects.requireNonNull(shown.storage());
  }

  void record(Api api, String name, long durationNanos, @Nullable String error) {
    Call call = new Call(api, name);
    timers.computeIfAbsent(call, this::newTimer).record(durationNanos, TimeUnit.NANOSECONDS);
    if (error != null) {
      failures.computeIfAbsent(new Failure(call, error), this::newCounter).increment();
    }
  }

  /** The most frequent first. */
  List<Traffic.Failures> failures() {
    List<Traffic.Failures> counts = new ArrayList<>();
    failures.forEach(
        (failure, counter) -> {
          Call call = failure.call();
          long count = (long) counter.count();
          counts.add(new Traffic.Failures(call.api().label(), call.name(), failure.error(), count));
        });
    counts.sort(Comparator.comparingLong(Traffic.Failures::count).reversed());
    return counts;
  }

  synchronized String scrape(Status status) {
    shown = status;
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (Status.KeyspaceStatus keyspace : status.keyspaces()) {
      for (Status.TableStatus table : keyspace.tables()) {
        Tags tags = Tags.of("keyspace", keyspace.name(), "table", table.name());
        rows.add(MultiGauge.Row.of(tags, table.diskBytes()));
      }
    }
    tableDiskBytes.register(status.storage() == null ? List.of() : rows, true);
    return registry.scrape();
  }

  private Timer newTimer(Call call) {
    return Timer.builder("thriftstore.call")
        .description("From a request's last byte until its reply is ready")
        .tags(call.tags())
        .serviceLevelObjectives(LATENCY_BUCKETS.toArray(Duration[]::new))
        .register(registry);
  }

  private Counter newCounter(Failure failure) {
    return Counter.builder("thriftstore.errors")
        .description("Calls that were refused or failed")
        .tags(failure.call().tags().and("error", failure.error()))
        .register(registry);
  }

  @Override
  public void close() {
    registry.close();
  }
}
