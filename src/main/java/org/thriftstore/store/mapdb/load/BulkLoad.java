package org.thriftstore.store.mapdb.load;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.NewStore;

/**
 * Makes a store out of sorted streams, without a log. The manifest is written last, so a directory
 * holds either all of the data or no store. Different tables may be loaded on different threads.
 */
public final class BulkLoad implements Closeable {
  private final StoreContext context;
  private final Catalog catalog;
  private final Closeable directoryLock;
  private final AtomicLong nextNumber = new AtomicLong(1);
  private final Map<UUID, List<Long>> files = new HashMap<>();
  private int unfinishedTables;

  private BulkLoad(MapDbOptions options, Catalog catalog, Closeable directoryLock) {
    this.context = StoreContext.of(options);
    this.catalog = catalog;
    this.directoryLock = directoryLock;
    catalog.storedTables().forEach(table -> files.put(table.id(), new ArrayList<>()));
  }

  /**
   * Locks the directories, and deletes what a load that was cut short left in them.
   *
   * @throws OperatorException if they are in use, or hold a store or the remains of one
   */
  public static BulkLoad begin(MapDbOptions options, Catalog catalog) throws IOException {
    Disk disk = options.disk();
    Closeable lock =
        DirectoryLock.take(disk, List.of(options.dataDirectory(), options.logDirectory()));
    try {
      BulkLoad load = new BulkLoad(options, catalog, lock);
      if (load.manifestFile().exists()) {
        throw new OperatorException(
            options.dataDirectory() + " holds Thriftstore data already. Name a new directory.");
      }
      load.deleteUncommitted();
      NewStore.checkEmpty(options);
      disk.create(NewStore.loadMark(options)).close();
      disk.syncDirectory(options.dataDirectory());
      return load;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * Starts a stream of rows for one of the catalog's tables. Several streams of a table are merged.
   */
  public synchronized TableLoad table(Table table) {
    if (!files.containsKey(table.id())) {
      throw new IllegalArgumentException(table.qualifiedName() + " is not in the catalog");
    }
    unfinishedTables++;
    return new TableLoad(
        context, table, nextNumber::getAndIncrement, written -> finished(table, written));
  }

  private synchronized void finished(Table table, List<Long> written) {
    requireNonNull(files.get(table.id())).addAll(written);
    unfinishedTables--;
  }

  /** Makes the store, and builds its indexes. If that is cut short, the next start builds them. */
  public synchronized void commit() throws IOException {
    checkState(unfinishedTables == 0, "A table's load was not finished");
    MapDbOptions options = context.options();
    List<Manifest.TreeFiles> trees = new ArrayList<>();
    files.forEach(
        (table, numbers) ->
            trees.add(Manifest.TreeFiles.ofRows(nextNumber.getAndIncrement(), table, numbers)));
    context.disk().syncDirectory(options.dataDirectory());
    manifestFile()
        .write(Manifest.ofNewStore(options.partitioner(), 1, nextNumber.get(), 0, catalog, trees));
    try (MapDbStore store = MapDbStore.start(options, () -> {}, /* skipLostWrites= */ false)) {
      store.awaitIndexes();
    }
  }

  private ManifestFile manifestFile() {
    return new ManifestFile(context.disk(), context.options().dataDirectory());
  }

  private void deleteUncommitted() throws IOException {
    Disk disk = context.disk();
    Path directory = context.options().dataDirectory();
    Path mark = NewStore.loadMark(context.options());
    if (disk.exists(mark) && !manifestFile().exists()) {
      for (Path file : NewStore.dataFilesIn(context.options())) {
        disk.delete(file);
      }
      disk.syncDirectory(directory);
      disk.delete(mark);
    }
  }

  /** Without a commit, deletes what was written. */
  @Override
  public synchronized void close() throws IOException {
    try (directoryLock) {
      deleteUncommitted();
    }
  }
}
