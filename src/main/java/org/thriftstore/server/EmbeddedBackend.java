package org.thriftstore.server;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.db.Database;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.control.ControlCommand;
import org.thriftstore.server.control.ControlSocket;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.mirror.Mirror;
import org.thriftstore.server.mirror.MirrorStart;
import org.thriftstore.server.monitor.StatusReporter;
import org.thriftstore.server.takeover.TakeoverFolder;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.store.mapdb.snapshot.SnapshotSweeper;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

/** The embedded engine, with the socket for its operator's commands. */
public final class EmbeddedBackend implements Backend {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedBackend.class);

  private final Path directory;
  private final MapDbStore store;
  private final Clock clock;
  private final @Nullable Duration snapshotLifetime;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder()
              .setNameFormat("thriftstore-snapshots")
              .setDaemon(true)
              .build());
  private @Nullable ControlSocket control;

  EmbeddedBackend(Configuration configuration, Clock clock) {
    MapDbOptions options = options(configuration).withClock(clock);
    directory = options.dataDirectory();
    store = MapDbStore.open(options);
    this.clock = clock;
    snapshotLifetime = ((Engine.Embedded) configuration.engine()).snapshotLifetime();
  }

  /**
   * The engine's settings, with the one data directory that it uses.
   *
   * @throws OperatorException if the data is in a cluster, or no directory can be used
   */
  public static MapDbOptions options(Configuration configuration) {
    if (!(configuration.engine() instanceof Engine.Embedded named)) {
      throw new OperatorException(
          "The data is in " + configuration.engine() + ". Use Cassandra's own tools on it.");
    }
    Engine.Embedded engine = TakeoverFolder.inPlaceOf(named);
    MapDbOptions usual = defaults(engine, configuration);
    return usual
        .withLogDirectory(
            Objects.requireNonNullElse(engine.commitLogDirectory(), usual.logDirectory()))
        .withSyncPeriod(Objects.requireNonNullElse(engine.syncPeriod(), usual.syncPeriod()))
        .withMemtableBytes(
            Objects.requireNonNullElse(engine.memtableBytes(), usual.memtableBytes()))
        .withAutoSnapshot(engine.autoSnapshot());
  }

  private static MapDbOptions defaults(Engine.Embedded engine, Configuration configuration) {
    try {
      Path directory = DataDirectories.choose(engine.dataDirectories()).toAbsolutePath();
      Partitioner partitioner = configuration.partitioner();
      // With no file of the application's, there is no order that it expects but the data's own.
      if (partitioner == null && configuration.isSample()) {
        partitioner =
            DataDirectories.storedPartitioner(directory).map(Partitioners::forName).orElse(null);
      }
      return MapDbOptions.of(
          directory, Objects.requireNonNullElse(partitioner, Partitioners.RANDOM));
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot look into the data directory (" + e + "). Give another with --data-dir.", e);
    }
  }

  /** Refuses data that a mirror has not finished filling. */
  void requireWhole() {
    MirrorStart.requireWhole(store, directory);
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public String place() {
    return directory.toString();
  }

  @Override
  public void openUsers(PasswordAuthenticator users, Database database, CqlEngine cql) {
    users.open(database, cql);
  }

  @Override
  public CqlEngine cql(CqlEngine local) {
    return local;
  }

  @Override
  public @Nullable String problem() {
    return store.problem();
  }

  @Override
  public StoreStatistics statistics() {
    return store.statistics();
  }

  @Override
  public void noteError(Error error) {
    store.stopWrites(error);
  }

  @Override
  public long freeBytes() {
    return directory.toFile().getUsableSpace();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the task.
  public void started(StatusReporter reporter, @Nullable Mirror mirror) {
    Snapshots snapshots = new Snapshots(directory);
    SnapshotSweeper sweeper = new SnapshotSweeper(snapshots);
    sweeper.clearLent();
    Duration lifetime = snapshotLifetime;
    if (lifetime != null) {
      timer.scheduleWithFixedDelay(
          () -> sweeper.clearAutomaticBefore(clock.instant().minus(lifetime)),
          0,
          1,
          TimeUnit.MINUTES);
    }
    Map<String, ControlCommand> commands = new HashMap<>(StoreCommands.of(store, snapshots));
    commands.put(StoreCommands.STATUS, (arguments, asking) -> reporter.ofEverything());
    try {
      control =
          ControlSocket.open(directory, mirror == null ? commands : mirror.commandsWith(commands));
    } catch (IOException e) {
      LOG.warn(
          "Cannot make a socket in {}, so status, snapshot and backup cannot reach this server: {}",
          directory,
          e.toString());
    }
  }

  @Override
  public void close() {
    if (control != null) {
      control.close();
    }
    MoreExecutors.shutdownAndAwaitTermination(timer, Duration.ofSeconds(10));
    store.close();
  }
}
