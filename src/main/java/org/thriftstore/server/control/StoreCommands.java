package org.thriftstore.server.control;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.StoreStatistics.TableStatistics;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.snapshot.SnapshotSweeper;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

/** What an operator can ask of the embedded engine. */
public final class StoreCommands {
  /** Gives a {@link org.thriftstore.server.monitor.Status}. */
  public static final String STATUS = "status";

  /** Takes a name, and gives the snapshot's directory. */
  public static final String SNAPSHOT = "snapshot";

  /** Gives the name of a snapshot that is cleared when the asker leaves. */
  public static final String LEND_SNAPSHOT = "lend-snapshot";

  public static final String FLUSH = "flush";

  /** Takes keyspaces and qualified tables, or nothing for all. */
  public static final String COMPACT = "compact";

  private static final Logger LOG = LoggerFactory.getLogger(StoreCommands.class);

  private final MapDbStore store;
  private final Snapshots snapshots;

  private StoreCommands(MapDbStore store, Snapshots snapshots) {
    this.store = store;
    this.snapshots = snapshots;
  }

  public static Map<String, ControlCommand> of(MapDbStore store, Snapshots snapshots) {
    StoreCommands commands = new StoreCommands(store, snapshots);
    return Map.of(
        SNAPSHOT, (arguments, asking) -> commands.snapshot(arguments.get(0)),
        LEND_SNAPSHOT, (arguments, asking) -> commands.lendSnapshot(asking),
        FLUSH, (arguments, asking) -> commands.flush(),
        COMPACT, (arguments, asking) -> commands.compact(arguments));
  }

  private String snapshot(String name) throws IOException {
    Path directory = store.snapshot(name).directory();
    LOG.info("Took the snapshot {}", directory);
    return directory.toString();
  }

  private String lendSnapshot(Closer whileAsking) throws IOException {
    String name = SnapshotSweeper.newLentName();
    try {
      store.snapshot(name);
    } catch (IOException e) {
      throw new OperatorException(
          "The server cannot write its memory to disk for a backup (%s). Make room, or stop it: a stopped server is copied with its commit log, which needs none."
              .formatted(e.getMessage()),
          e);
    }
    whileAsking.register(() -> snapshots.clear(name));
    return name;
  }

  private String flush() throws IOException {
    store.flush();
    return "Every write so far is in the data files.";
  }

  private String compact(List<String> names) throws IOException {
    List<Table> all = List.copyOf(store.catalog().storedTables());
    for (String name : names) {
      if (!store.catalog().keyspaces().containsKey(name)
          && all.stream().noneMatch(it -> it.qualifiedName().equals(name))) {
        throw new OperatorException("There is no keyspace or KEYSPACE.FAMILY called " + name + ".");
      }
    }
    List<Table> tables =
        all.stream()
            .filter(
                it ->
                    names.isEmpty()
                        || names.contains(it.keyspace())
                        || names.contains(it.qualifiedName()))
            .toList();
    store.flush();
    long before = dataBytes();
    store.compact(tables);
    return String.format(
        Locale.ROOT,
        "Compacted %,d column families. The data files took %,d bytes, and now take %,d.",
        tables.size(),
        before,
        dataBytes());
  }

  private long dataBytes() {
    return store.statistics().tables().stream().mapToLong(TableStatistics::diskBytes).sum();
  }
}
