package org.thriftstore.store.mapdb;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Condition;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.catalog.IndexBuilder;
import org.thriftstore.store.mapdb.catalog.IndexSweeper;
import org.thriftstore.store.mapdb.catalog.SchemaChanges;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.merge.Compactor;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.read.Reader;
import org.thriftstore.store.mapdb.recovery.Startup;
import org.thriftstore.store.mapdb.snapshot.Snapshot;
import org.thriftstore.store.mapdb.snapshot.SnapshotSpace;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.write.Journal;
import org.thriftstore.store.mapdb.write.MutationResolver;
import org.thriftstore.store.mapdb.write.Throttle;
import org.thriftstore.store.mapdb.write.Writer;

/** The embedded engine. As the only replica, it meets every consistency level. */
public final class MapDbStore implements Store {
  private static final Logger LOG = LoggerFactory.getLogger(MapDbStore.class);
  private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);
  private static final Duration INDEX_RETRY_PERIOD = Duration.ofSeconds(30);

  private interface Step<T> {
    T run() throws IOException;
  }

  private final StoreContext context;
  private final Closeable directoryLock;
  private final Inventory inventory;
  private final Journal journal;
  private final Compactor compactor;
  private final Flusher flusher;
  private final Reader reader;
  private final Writer writer;
  private final SchemaChanges schema;
  private final IndexBuilder indexBuilder;
  private final SnapshotSpace snapshotSpace;
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  private MapDbStore(StoreContext context, Closeable directoryLock, Startup.Opened opened) {
    this.context = context;
    this.directoryLock = directoryLock;
    MapDbOptions options = context.options();
    Signal flushWanted = new Signal();
    Signal syncWanted = new Signal();
    Signal buildWanted = new Signal();
    Signal sweepWanted = new Signal();
    inventory = opened.inventory();
    journal =
        new Journal(
            context, inventory, opened.logDirectory(), opened.segment(), flushWanted, syncWanted);
    compactor = new Compactor(context, inventory);
    flusher = new Flusher(context, inventory, opened.logDirectory(), journal, compactor);
    reader = new Reader(options, inventory);
    MutationResolver resolver =
        new MutationResolver(options.partitioner(), opened.segment().number());
    Throttle throttle = new Throttle(compactor::isMerging);
    writer = new Writer(context, inventory, journal, resolver, throttle, sweepWanted);
    schema = new SchemaChanges(context, inventory, journal, flusher);
    indexBuilder = new IndexBuilder(context, inventory, journal, resolver, flusher, schema);
    snapshotSpace = new SnapshotSpace(new Snapshots(options.disk(), options.dataDirectory()));
    IndexSweeper sweeper = new IndexSweeper(context, inventory, journal, resolver);

    addWorker("flush", flushWanted, CHECK_PERIOD, flusher::flushIfDue);
    addWorker(
        "disk-check",
        new Signal(),
        CHECK_PERIOD,
        new DiskCheck(context.reserve(), inventory, journal));
    addWorker("index-build", buildWanted, INDEX_RETRY_PERIOD, indexBuilder::buildAll);
    addWorker("index-sweep", sweepWanted, INDEX_RETRY_PERIOD, sweeper::sweepAll);
    if (!options.syncsEachWrite()) {
      addWorker("log-sync", syncWanted, options.syncPeriod(), journal::syncOrFlush);
    }
    buildWanted.raise();
    sweepWanted.raise();
  }

  private void addWorker(String name, Signal signal, Duration period, Worker.Chore chore) {
    workers.add(new Worker(name, signal, period, context.stop(), chore));
  }

  /**
   * Opens a data directory, or makes a store in it.
   *
   * @throws OperatorException if it cannot be served as it is. Its data is then untouched
   */
  public static MapDbStore open(MapDbOptions options) {
    try {
      if (!new ManifestFile(options.disk(), options.dataDirectory()).exists()) {
        DataDirectories.refuseSstables(options.disk(), options.dataDirectory());
      }
      return start(
          options,
          DirectoryLock.take(
              options.disk(), List.of(options.dataDirectory(), options.logDirectory())),
          /* skipLostWrites= */ false);
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot open the data directory "
              + options.dataDirectory()
              + ": "
              + e
              + ". Check its permissions and free space, or name another with --data-dir.",
          e);
    } catch (RequestException e) {
      throw new OperatorException(e.getMessage(), e);
    }
  }

  /** Takes the lock over, and releases it if the start fails. */
  public static MapDbStore start(
      MapDbOptions options, Closeable directoryLock, boolean skipLostWrites) throws IOException {
    Closeable taken = directoryLock;
    try {
      StoreContext context = StoreContext.of(options);
      MapDbStore store =
          new MapDbStore(context, directoryLock, new Startup(context, skipLostWrites).open());
      taken = store::close;
      store.journal.probeDisk();
      store.compactor.start();
      store.workers.forEach(Worker::start);
      return store;
    } catch (IOException | RuntimeException | Error e) {
      taken.close();
      throw e;
    }
  }

  @Override
  public Partitioner partitioner() {
    return context.options().partitioner();
  }

  @Override
  public long nextTimestamp() {
    return context.timestamps().next();
  }

  @Override
  public Catalog catalog() {
    return inventory.catalog();
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    SchemaChanges.Changed changed =
        evenOnAFullDisk("change the schema", () -> schema.change(change));
    for (Table table : changed.building()) {
      try {
        guarded(() -> indexBuilder.build(table));
      } catch (IOException | RequestException e) {
        // The change stands, and look-ups are right meanwhile.
        LOG.warn(
            "An index of {} is left to be built later: {}", table.qualifiedName(), e.toString());
      }
    }
    return changed.catalog();
  }

  @Override
  public void truncate(Table table) {
    evenOnAFullDisk(
        "truncate " + table.qualifiedName(),
        () -> {
          schema.truncate(table);
          return table;
        });
  }

  private <T> T evenOnAFullDisk(String action, Step<T> step) {
    for (boolean inDoubt = false; ; ) {
      try {
        return step.run();
      } catch (IOException e) {
        inDoubt |= inventory.isInDoubt();
        if (!context.reserve().spendBallast()) {
          throw new RequestException(
              inDoubt ? Kind.OUTCOME_UNKNOWN : Kind.UNAVAILABLE,
              "Cannot " + action + " in " + context.options().dataDirectory() + ": " + e,
              e);
        }
      }
    }
  }

  /** Runs a background chore on the caller's thread, with the same regard for its failures. */
  private void guarded(Worker.Chore chore) throws IOException {
    try {
      chore.run();
    } catch (RequestException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      context.stop().trip(e);
      throw e;
    }
  }

  @Override
  public void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency) {
    writer.write(mutations);
  }

  @Override
  public Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit) {
    return writer.writeIf(condition, mutation);
  }

  @Override
  public Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency) {
    return reader.slice(table, key, slice);
  }

  @Override
  public Cursor<Row> sliceEach(
      Table table, List<Bytes> keys, Slice slice, Consistency consistency) {
    return reader.sliceEach(table, keys, slice);
  }

  @Override
  public Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    return reader.scan(table, range, slice);
  }

  @Override
  public boolean hasTombstone(Table table, Bytes key, Slice slice, Consistency consistency) {
    return reader.hasTombstone(table, key, slice);
  }

  @Override
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    return reader.lookUp(table, index, term, range);
  }

  /** Takes a snapshot that has every write acknowledged so far. {@link Snapshots} lists them. */
  public Snapshot snapshot(String name) throws IOException {
    return schema.snapshot(name);
  }

  /** Writes the memtables to data files now. They share one log, so all tables go together. */
  public void flush() throws IOException {
    guarded(flusher::flush);
  }

  /** Flushes, and merges each table's files into one. */
  public void compact() throws IOException {
    compact(catalog().storedTables());
  }

  /**
   * Flushes, and merges the files of each of these tables, and of each of their indexes, into one.
   */
  public void compact(Collection<Table> tables) throws IOException {
    flush();
    for (Table table : tables) {
      StoredTable stored = inventory.find(table);
      if (stored != null) {
        guarded(() -> compactor.compact(stored));
      }
    }
  }

  /** Returns once every index is ready. A start leaves those that are not to the background. */
  public void awaitIndexes() throws IOException {
    guarded(indexBuilder::buildAll);
  }

  /** Why writes are refused just now, or null. A full disk's ends within a second of its cause. */
  public @Nullable String problem() {
    return journal.problem();
  }

  /**
   * Takes no more writes until a restart, after a failure anywhere that may have struck here too.
   */
  public void stopWrites(Throwable unexpected) {
    context.stop().trip(unexpected);
  }

  @Override
  public StoreStatistics statistics() {
    return new StoreStatistics(
        flusher.flushes(),
        compactor.compactions(),
        journal.loggedBytes(),
        snapshotSpace.bytes(inventory.fileNumbers()),
        context.activities().list(),
        inventory.tables().stream().map(StoredTable::statistics).toList());
  }

  /** Reads that are under way fail at their next step, and are not waited for. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    workers.forEach(Worker::retire);
    journal.stopWrites();
    schema.awaitIdle();
    compactor.stop();
    workers.forEach(Worker::stop);
    try (directoryLock;
        inventory) {
      try {
        context.reserve().dropBallast();
      } finally {
        flusher.close();
      }
    } catch (IOException | RequestException e) {
      LOG.error(
          "Cannot flush to {}, so the next start will replay the commit log: {}",
          context.options().dataDirectory(),
          e.toString());
    }
  }
}
