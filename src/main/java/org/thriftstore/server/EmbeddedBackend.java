package org.thriftstore.server;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.db.Database;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.takeover.TakeoverFolder;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.manifest.DataDirectories;

/** The embedded engine, which also takes snapshots on request. */
public final class EmbeddedBackend implements Backend {
  private final Path directory;
  private final MapDbStore store;
  private final SnapshotRequests snapshotRequests;

  EmbeddedBackend(Configuration configuration, Clock clock) {
    MapDbOptions options = options(configuration).withClock(clock);
    directory = options.dataDirectory();
    store = MapDbStore.open(options);
    snapshotRequests = new SnapshotRequests(directory, store);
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
  public Supplier<StoreStatistics> statistics() {
    return store::statistics;
  }

  @Override
  public void noteError(Error error) {
    store.stopWrites(error);
  }

  @Override
  public void started() {
    snapshotRequests.start();
  }

  @Override
  public void close() {
    snapshotRequests.close();
    store.close();
  }
}
