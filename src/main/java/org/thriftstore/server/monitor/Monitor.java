package org.thriftstore.server.monitor;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.User;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.StoreStatistics.TableStatistics;

/** Gathers what the HTTP port shows. Its memory is bounded, whatever clients do. */
public final class Monitor implements CallRecorder, AutoCloseable {
  private final Database database;
  private final IntSupplier connections;
  private final Supplier<@Nullable String> problem;
  private final @Nullable Supplier<StoreStatistics> statistics;
  private final Instant started;
  private final Metrics metrics;
  private final ClientUsage clients;
  private final RecentCalls recent = new RecentCalls();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("thriftstore-monitor").setDaemon(true).build());

  /**
   * Starts gathering.
   *
   * @param problem gives the reason why the engine cannot serve just now, or null
   * @param statistics null if the data is in a cluster
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the task.
  public Monitor(
      Database database,
      IntSupplier connections,
      Supplier<@Nullable String> problem,
      @Nullable Supplier<StoreStatistics> statistics) {
    this.database = database;
    this.connections = connections;
    this.problem = problem;
    this.statistics = statistics;
    started = database.clock().instant();
    clients = new ClientUsage(database.clock());
    metrics = new Metrics(connections, statistics == null ? null : () -> totals(statistics.get()));
    timer.scheduleAtFixedRate(recent::endSecond, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void record(
      Peer peer, Api api, String call, long durationNanos, @Nullable CallError error) {
    metrics.record(api, call, durationNanos, error == null ? null : error.name());
    recent.record(durationNanos, error != null);
    clients.record(peer.remote().getAddress(), api, call);
  }

  @Nullable String problem() {
    return problem.get();
  }

  Status status(User user) {
    return new Status(
        database.settings().clusterName(),
        Duration.between(started, database.clock().instant()).toSeconds(),
        problem(),
        connections.getAsInt(),
        statistics == null ? null : totals(statistics.get()),
        recent.list(),
        clients.list(),
        clients.forgottenCount(),
        keyspaces(user),
        metrics.failures());
  }

  String metrics(User user) {
    return metrics.scrape(statistics == null ? List.of() : keyspaces(user));
  }

  private static Status.Storage totals(StoreStatistics store) {
    return new Status.Storage(
        store.tables().stream().mapToLong(TableStatistics::diskBytes).sum(),
        store.flushes(),
        store.compactions());
  }

  /** Only those that the user may use. */
  private List<Status.Keyspace> keyspaces(User user) {
    Table<String, String, TableStatistics> sizes = HashBasedTable.create();
    if (statistics != null) {
      statistics.get().tables().forEach(size -> sizes.put(size.keyspace(), size.name(), size));
    }
    return database.catalog().keyspaces().values().stream()
        .filter(keyspace -> database.access().mayUse(user, keyspace.name()))
        .map(
            keyspace ->
                new Status.Keyspace(
                    keyspace.name(),
                    keyspace.tables().keySet().stream()
                        .map(name -> table(name, sizes.get(keyspace.name(), name)))
                        .toList()))
        .toList();
  }

  private static Status.Table table(String name, @Nullable TableStatistics size) {
    return size == null
        ? new Status.Table(name, 0, 0, 0)
        : new Status.Table(name, size.memtableBytes(), size.diskBytes(), size.files());
  }

  @Override
  public void close() {
    MoreExecutors.shutdownAndAwaitTermination(timer, Duration.ofSeconds(10));
    metrics.close();
  }
}
