package org.thriftstore.server.mirror.calls;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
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

/**
 * Our store for a call that must change nothing. Running a call on it is how its rows are worked
 * out, by the very code that would serve it.
 */
record RehearsalStore(Store engine, Watcher watcher) implements Store {
  /** Is told of each row before it is read, with an empty key for a scan. It may throw. */
  interface Watcher {
    void reading(Table table, Bytes key, Consistency consistency);
  }

  @Override
  public void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency) {
    throw new Intent(mutations, consistency, true);
  }

  @Override
  public Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit) {
    throw Intent.toRead(mutation.table(), mutation.key(), serial);
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    throw RequestException.invalid("A definition cannot be rehearsed");
  }

  @Override
  public void truncate(Table table) {
    throw RequestException.invalid("A truncation cannot be rehearsed");
  }

  @Override
  public Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency) {
    watcher.reading(table, key, consistency);
    return engine.slice(table, key, slice, consistency);
  }

  @Override
  public Cursor<Row> sliceEach(
      Table table, List<Bytes> keys, Slice slice, Consistency consistency) {
    keys.forEach(key -> watcher.reading(table, key, consistency));
    return engine.sliceEach(table, keys, slice, consistency);
  }

  @Override
  public Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    watcher.reading(table, Bytes.EMPTY, consistency);
    return engine.scan(table, range, slice, expectedRows, consistency);
  }

  @Override
  public boolean hasTombstone(Table table, Bytes key, Slice slice, Consistency consistency) {
    watcher.reading(table, key, consistency);
    return engine.hasTombstone(table, key, slice, consistency);
  }

  @Override
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    watcher.reading(table, Bytes.EMPTY, consistency);
    return engine.lookUp(table, index, term, range, consistency);
  }

  @Override
  public Partitioner partitioner() {
    return engine.partitioner();
  }

  @Override
  public long nextTimestamp() {
    return engine.nextTimestamp();
  }

  @Override
  public @Nullable StoreStatistics statistics() {
    return engine.statistics();
  }

  @Override
  public Catalog catalog() {
    return engine.catalog();
  }

  @Override
  public void close() {}
}
