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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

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

  /** Kept here because a FunctionCounter holds it only weakly. */
  private final @Nullable Supplier<Status.Storage> storage;

  /** The storage is null if the data is in a cluster. */
  Metrics(IntSupplier connections, @Nullable Supplier<Status.Storage> storage) {
    this.storage = storage;
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    Gauge.builder("thriftstore.connections", connections::getAsInt)
        .description("Open client connections")
        .register(registry);
    if (this.storage != null) {
      watchStorage(this.storage);
    }
  }

  private void watchStorage(Supplier<Status.Storage> storage) {
    Gauge.builder("thriftstore.disk", () -> storage.get().diskBytes())
        .baseUnit("bytes")
        .description("All data files")
        .register(registry);
    FunctionCounter.builder("thriftstore.flushes", storage, now -> now.get().flushes())
        .description("Memtables written to data files")
        .register(registry);
    FunctionCounter.builder("thriftstore.compactions", storage, now -> now.get().compactions())
        .description("Merges of data files")
        .register(registry);
  }

  void record(Api api, String name, long durationNanos, @Nullable String error) {
    Call call = new Call(api, name);
    timers.computeIfAbsent(call, this::newTimer).record(durationNanos, TimeUnit.NANOSECONDS);
    if (error != null) {
      failures.computeIfAbsent(new Failure(call, error), this::newCounter).increment();
    }
  }

  /** The most frequent first. */
  List<Status.Failures> failures() {
    List<Status.Failures> counts = new ArrayList<>();
    failures.forEach(
        (failure, counter) -> {
          Call call = failure.call();
          long count = (long) counter.count();
          counts.add(new Status.Failures(call.api().label(), call.name(), failure.error(), count));
        });
    counts.sort(Comparator.comparingLong(Status.Failures::count).reversed());
    return counts;
  }

  /** Names only these keyspaces, which are the ones that the reader may see. */
  synchronized String scrape(List<Status.Keyspace> keyspaces) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (Status.Keyspace keyspace : keyspaces) {
      for (Status.Table table : keyspace.tables()) {
        Tags tags = Tags.of("keyspace", keyspace.name(), "table", table.name());
        rows.add(MultiGauge.Row.of(tags, table.diskBytes()));
      }
    }
    tableDiskBytes.register(rows, true);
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
