package org.thriftstore.store.mapdb;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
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
import org.thriftstore.store.mapdb.catalog.IndexBuilder;
import org.thriftstore.store.mapdb.catalog.SchemaChanges;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.merge.Compactor;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.read.Reader;
import org.thriftstore.store.mapdb.recovery.Startup;
import org.thriftstore.store.mapdb.snapshot.Snapshot;
import org.thriftstore.store.mapdb.snapshot.SnapshotWriter;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.write.Journal;
import org.thriftstore.store.mapdb.write.MutationResolver;
import org.thriftstore.store.mapdb.write.Writer;

/** The embedded engine. As the only replica, it meets every consistency level. */
public final class MapDbStore implements Store {
  private static final Duration FLUSH_CHECK_PERIOD = Duration.ofSeconds(1);

  private final MapDbOptions options;
  private final Closeable directoryLock;
  private final Inventory inventory;
  private final Journal journal;
  private final Compactor compactor;
  private final Flusher flusher;
  private final Reader reader;
  private final Writer writer;
  private final SchemaChanges schema;
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  private MapDbStore(MapDbOptions options, Closeable directoryLock, Startup.Opened opened) {
    this.options = options;
    this.directoryLock = directoryLock;
    inventory = opened.inventory();
    Signal flushWanted = new Signal();
    journal = new Journal(options, inventory, opened.logDirectory(), opened.segment(), flushWanted);
    compactor = new Compactor(options, inventory);
    flusher = new Flusher(options, inventory, opened.logDirectory(), journal, compactor);
    reader = new Reader(options, inventory);
    MutationResolver resolver =
        new MutationResolver(options.partitioner(), opened.segment().number());
    writer = new Writer(options, inventory, journal, reader, resolver);
    schema =
        new SchemaChanges(
            options,
            inventory,
            journal,
            flusher,
            new IndexBuilder(options, journal, resolver),
            new SnapshotWriter(options, inventory));
    workers.add(new Worker("flush", flushWanted, FLUSH_CHECK_PERIOD, flusher::flushIfDue));
    if (!options.syncsEachWrite()) {
      workers.add(new Worker("log-sync", new Signal(), options.syncPeriod(), journal::syncOrFlush));
    }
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
      MapDbStore store =
          new MapDbStore(options, directoryLock, new Startup(options, skipLostWrites).open());
      taken = store::close;
      store.compactor.start();
      store.workers.forEach(Worker::start);
      store.schema.buildMissingIndexes();
      return store;
    } catch (IOException | RuntimeException e) {
      taken.close();
      throw e;
    }
  }

  @Override
  public Partitioner partitioner() {
    return options.partitioner();
  }

  @Override
  public Catalog catalog() {
    return inventory.catalog();
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    try {
      return schema.change(change);
    } catch (IOException e) {
      throw failed("change the schema", e);
    }
  }

  @Override
  public void truncate(Table table) {
    try {
      schema.truncate(table);
    } catch (IOException e) {
      throw failed("truncate " + table.qualifiedName(), e);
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
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    return reader.lookUp(table, index, term, range);
  }

  /** Takes a snapshot that has every write acknowledged so far. {@link Snapshots} lists them. */
  public Snapshot snapshot(String name) throws IOException {
    return schema.snapshot(name);
  }

  /** Writes the memtables to data files now. */
  public void flush() throws IOException {
    journal.checkOpen();
    flusher.flush();
  }

  /** Flushes, and merges each table's files into one. */
  public void compact() throws IOException {
    flush();
    compactor.compactAll();
  }

  public StoreStatistics statistics() {
    return new StoreStatistics(
        flusher.flushes(),
        compactor.compactions(),
        journal.loggedBytes(),
        journal.isWritable(),
        inventory.tables().stream().map(StoredTable::statistics).toList());
  }

  private RequestException failed(String action, IOException cause) {
    return new RequestException(
        inventory.isInDoubt() ? Kind.OUTCOME_UNKNOWN : Kind.UNAVAILABLE,
        "Cannot " + action + " in " + options.dataDirectory() + ": " + cause,
        cause);
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    journal.stopWrites();
    schema.awaitIdle();
    compactor.stop();
    workers.forEach(Worker::stop);
    journal.closeSegment();
    try (directoryLock) {
      flusher.flushForClose();
    } catch (IOException | RequestException e) {
      LoggerFactory.getLogger(MapDbStore.class)
          .error(
              "Cannot flush to {}, so the next start will replay the commit log: {}",
              options.dataDirectory(),
              e.toString());
    }
  }
}
