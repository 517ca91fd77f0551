package org.thriftstore.server.monitor;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.User;
import org.thriftstore.protocol.net.Peer;

/** Gathers what the HTTP port shows. Its memory is bounded, whatever clients do. */
public final class Monitor implements CallRecorder, AutoCloseable {
  private final StatusReporter reporter;
  private final Metrics metrics;
  private final ClientUsage clients;
  private final RecentErrors errors;
  private final RecentCalls recent = new RecentCalls();
  private final Gson gson = new Gson();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("thriftstore-monitor").setDaemon(true).build());

  /** Starts gathering. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the task.
  public Monitor(StatusReporter reporter, Clock clock) {
    this.reporter = reporter;
    clients = new ClientUsage(clock);
    errors = new RecentErrors(clock);
    metrics = new Metrics(reporter.ofEverything());
    timer.scheduleAtFixedRate(recent::endSecond, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void record(
      Peer peer, Api api, String call, long durationNanos, @Nullable CallError error) {
    metrics.record(api, call, durationNanos, error == null ? null : error.name());
    recent.record(durationNanos, error != null);
    clients.record(peer.remote().getAddress(), api, call);
    if (error != null) {
      errors.record(peer.remote().getAddress(), api, call, error);
    }
  }

  @Nullable String problem() {
    return reporter.problem();
  }

  String statusJson(User user) {
    // The cause of an error can name any table.
    Traffic traffic =
        new Traffic(
            recent.list(),
            clients.list(),
            clients.forgottenCount(),
            metrics.failures(),
            errors.list(reporter.mayUseEveryTable(user)));
    JsonObject json = gson.toJsonTree(reporter.forUser(user)).getAsJsonObject();
    json.asMap().putAll(gson.toJsonTree(traffic).getAsJsonObject().asMap());
    return gson.toJson(json);
  }

  String metrics(User user) {
    return metrics.scrape(reporter.forUser(user));
  }

  @Override
  public void close() {
    MoreExecutors.shutdownAndAwaitTermination(timer, Duration.ofSeconds(10));
    metrics.close();
  }
}
