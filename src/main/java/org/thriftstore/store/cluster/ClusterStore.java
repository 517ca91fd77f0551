package org.thriftstore.store.cluster;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.google.common.collect.Maps;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Condition;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.Timestamps;
import org.thriftstore.store.cluster.catalog.CatalogChanger;
import org.thriftstore.store.cluster.catalog.ClusterSchema;
import org.thriftstore.store.cluster.catalog.SchemaCache;
import org.thriftstore.store.cluster.catalog.SchemaReader;
import org.thriftstore.store.cluster.catalog.UpgradeAdvice;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.IndexQueries;
import org.thriftstore.store.cluster.read.RangeScans;
import org.thriftstore.store.cluster.read.RingReader;
import org.thriftstore.store.cluster.read.RowReader;
import org.thriftstore.store.cluster.write.BatchWriter;
import org.thriftstore.store.cluster.write.LightweightTransaction;

/** Keeps cells in a Cassandra cluster. Any number of these may share one. */
public final class ClusterStore implements Store {

  /** Longer than the minute that the cluster itself allows. */
  static final Duration TRUNCATE_TIMEOUT = Duration.ofSeconds(70);

  private final ClusterConnection connection;
  private final Partitioner partitioner;
  private final Timestamps timestamps;
  private final SchemaCache schemas;
  private final RangeScans scans;
  private final IndexQueries indexes;
  private final CatalogChanger changer;

  private ClusterStore(
      ClusterConnection connection, Partitioner partitioner, Catalog declared, Clock clock) {
    this.timestamps = new Timestamps(clock);
    this.connection = connection;
    this.partitioner = partitioner;
    this.schemas = new SchemaCache(connection, declared);
    RingReader ring = new RingReader(connection, partitioner);
    this.scans = new RangeScans(ring);
    this.indexes = new IndexQueries(connection, ring);
    this.changer = new CatalogChanger(connection, schemas, indexes);
  }

  /**
   * Connects, and changes nothing in the cluster.
   *
   * @param configured the partitioner that the application expects, or null for any
   * @param declared the configuration file's keyspaces, which may tell an upgraded table's
   *     comparator
   * @throws OperatorException if the cluster cannot be used
   */
  public static ClusterStore open(
      ClusterOptions options,
      @Nullable Partitioner configured,
      List<Keyspace> declared,
      Clock clock) {
    ClusterConnection connection = new ClusterConnection(options, clock);
    try {
      String actual = new SchemaReader(connection, connection.firstNode()).partitioner();
      if (configured != null && !configured.className().equals(actual)) {
        throw new OperatorException(
            ("The configured partitioner is %s, but the cluster's is %s, so range scans would come"
                    + " in another order. Name the cluster's, or none.")
                .formatted(configured.className(), actual));
      }
      return new ClusterStore(
          connection,
          Partitioners.forName(actual),
          new Catalog(Maps.uniqueIndex(declared, Keyspace::name)),
          clock);
    } catch (RuntimeException e) {
      connection.close();
      throw e instanceof RequestException
          ? new OperatorException("Cannot use the cluster: " + e.getMessage(), e)
          : e;
    }
  }

  /** A line on each table that cannot be served, with what to do about it. */
  public List<String> refusedTables() {
    return UpgradeAdvice.onRefusedTables(schemas.current(), connection.majorVersion());
  }

  /** A line on each table that is served only in part, or that needs care in an upgrade. */
  public List<String> warnings() {
    return UpgradeAdvice.onServedTables(schemas.current());
  }

  /** The data centre whose nodes are used. */
  public String dataCenter() {
    return Objects.requireNonNull(connection.firstNode().getDatacenter());
  }

  /** Whether any node can be asked just now. This asks none. */
  public boolean isConnected() {
    return !connection.connectedNodes().isEmpty();
  }

  /** The way for clients' own CQL to the same cluster. */
  public ClusterCql cql() {
    return new ClusterCql(connection, schemas);
  }

  @Override
  public Partitioner partitioner() {
    return partitioner;
  }

  @Override
  public long nextTimestamp() {
    return timestamps.next();
  }

  @Override
  public @Nullable StoreStatistics statistics() {
    return null;
  }

  @Override
  public Catalog catalog() {
    return schemas.lastKnown().catalog();
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    return changer.apply(change);
  }

  @Override
  public void truncate(Table table) {
    String cql = "TRUNCATE " + mappingOf(table).cqlName();
    connection.execute(SimpleStatement.newInstance(cql).setTimeout(TRUNCATE_TIMEOUT));
    scans.forget(table);
  }

  @Override
  public void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency) {
    ClusterSchema schema = schemas.current();
    BatchWriter writer = new BatchWriter(connection, consistency);
    mutations.forEach(mutation -> writer.add(schema.mappingOf(mutation.table()), mutation));
    if (allOrNone) {
      writer.writeAllOrNone();
    } else {
      writer.writeEachRow();
    }
    catchUpWithNewIndexes(schema, mutations);
  }

  @Override
  public Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit) {
    ClusterSchema schema = schemas.current();
    TableMapping table = schema.mappingOf(mutation.table());
    Condition.Outcome outcome =
        new LightweightTransaction(connection, schemas, table, condition, mutation, serial, commit)
            .run();
    catchUpWithNewIndexes(schema, List.of(mutation));
    return outcome;
  }

  /** An index that was added during a write may have been filled just before the write landed. */
  private void catchUpWithNewIndexes(ClusterSchema before, List<RowMutation> written) {
    ClusterSchema after = schemas.lastKnown();
    if (after.version().equals(before.version())) {
      return;
    }
    for (RowMutation mutation : written) {
      TableMapping table = after.mappings().get(mutation.table().qualifiedName());
      if (table != null) {
        indexes.fillNew(before.mappingOf(mutation.table()), table, mutation.key());
      }
    }
  }

  @Override
  public Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency) {
    return new RowReader(connection, mappingOf(table), slice, consistency).start(key);
  }

  @Override
  public Cursor<Row> sliceEach(
      Table table, List<Bytes> keys, Slice slice, Consistency consistency) {
    RowReader reader = new RowReader(connection, mappingOf(table), slice, consistency);
    return reader.each(Cursor.of(keys), keys.size());
  }

  @Override
  public Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    return scans.scan(mappingOf(table), range, slice, expectedRows, consistency);
  }

  @Override
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    Bytes name = index.column().name();
    return indexes
        .keysWith(mappingOf(table), index.column(), term, range, consistency)
        .map(key -> new IndexHit(key, name));
  }

  @Override
  public void close() {
    connection.close();
  }

  private TableMapping mappingOf(Table table) {
    return schemas.current().mappingOf(table);
  }
}
