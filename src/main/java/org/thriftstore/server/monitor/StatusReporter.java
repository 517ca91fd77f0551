package org.thriftstore.server.monitor;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.access.User;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.server.monitor.Status.KeyspaceStatus;
import org.thriftstore.server.monitor.Status.TableStatus;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.StoreStatistics.TableStatistics;

/** Works out a server's {@link Status}, with only the tables that its reader may use. */
public final class StatusReporter {
  private final Database database;
  private final EngineView engine;
  private final IntSupplier connections;
  private final Supplier<Optional<Status.Mirroring>> mirror;
  private final long startedNanos = System.nanoTime();
  private volatile Map<String, String> addresses = Map.of();

  public StatusReporter(
      Database database,
      EngineView engine,
      IntSupplier connections,
      Supplier<Optional<Status.Mirroring>> mirror) {
    this.mirror = mirror;
    this.database = database;
    this.engine = engine;
    this.connections = connections;
  }

  /** The release of this jar. */
  public static String version() {
    return Objects.requireNonNullElse(
        StatusReporter.class.getPackage().getImplementationVersion(), "(unpackaged)");
  }

  /** Notes a port that has been opened. */
  public void listensOn(String protocol, String address) {
    addresses =
        ImmutableMap.<String, String>builder()
            .put(protocol, address)
            .putAll(addresses)
            .buildOrThrow();
  }

  /** For whoever may write the data directory. */
  public Status ofEverything() {
    return report(keyspace -> true, table -> true);
  }

  Status forUser(User user) {
    return report(
        keyspace -> database.access().mayUse(user, keyspace), table -> mayUse(user, table));
  }

  boolean mayUseEveryTable(User user) {
    return database.catalog().storedTables().stream().allMatch(table -> mayUse(user, table));
  }

  @Nullable String problem() {
    return engine.problem();
  }

  private boolean mayUse(User user, Table table) {
    return Stream.of(Permission.READ, Permission.WRITE)
        .anyMatch(
            permission ->
                database.access().allows(user, permission, table.keyspace(), table.name()));
  }

  private Status report(Predicate<String> showsKeyspace, Predicate<Table> showsTable) {
    StoreStatistics statistics = engine.statistics();
    Catalog catalog = database.catalog();
    Map<List<String>, TableStatistics> sizes =
        Maps.uniqueIndex(
            statistics == null ? List.<TableStatistics>of() : statistics.tables(),
            it -> List.of(it.keyspace(), it.name()));
    List<KeyspaceStatus> keyspaces = new ArrayList<>();
    for (Keyspace keyspace : Maps.filterKeys(catalog.keyspaces(), showsKeyspace::test).values()) {
      keyspaces.add(
          new KeyspaceStatus(
              keyspace.name(),
              keyspace.tables().values().stream()
                  .filter(showsTable)
                  .map(it -> describe(it, sizes.get(List.of(it.keyspace(), it.name()))))
                  .toList()));
    }
    List<Status.Task> work = new ArrayList<>();
    for (StoreStatistics.Work task :
        statistics == null ? List.<StoreStatistics.Work>of() : statistics.work()) {
      Table table = catalog.table(task.keyspace(), task.table());
      if (table != null && showsTable.test(table)) {
        work.add(
            new Status.Task(
                Ascii.toLowerCase(task.task().name()).replace('_', ' '),
                table.qualifiedName(),
                (int) (100 * task.fractionDone())));
      }
    }
    return new Status(
        version(),
        database.settings().clusterName(),
        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedNanos),
        addresses,
        engine.place(),
        problem(),
        connections.getAsInt(),
        statistics == null ? null : storage(statistics, keyspaces),
        keyspaces,
        work,
        mirror.get().orElse(null));
  }

  private Status.Storage storage(StoreStatistics statistics, List<KeyspaceStatus> shown) {
    long dataBytes =
        shown.stream().flatMap(it -> it.tables().stream()).mapToLong(TableStatus::diskBytes).sum();
    return new Status.Storage(
        dataBytes + statistics.logBytes() + statistics.snapshotBytes(),
        dataBytes,
        statistics.logBytes(),
        statistics.snapshotBytes(),
        engine.freeBytes(),
        statistics.flushes(),
        statistics.compactions());
  }

  private static TableStatus describe(Table table, @Nullable TableStatistics size) {
    return size == null
        ? new TableStatus(table.name(), 0, 0, 0, 0)
        : new TableStatus(
            table.name(),
            size.estimatedRows(),
            size.memtableBytes(),
            size.diskBytes(),
            size.files());
  }
}
