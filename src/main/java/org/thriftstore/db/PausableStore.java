package org.thriftstore.db;

import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Partitioner;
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

/** An engine whose writes a schema change can hold back, so that what it has read stays true. */
final class PausableStore implements Store {
  private final Store engine;
  private final ReentrantReadWriteLock gate = new ReentrantReadWriteLock();
  private final Lock writing = gate.readLock();
  private final Lock pause = gate.writeLock();

  PausableStore(Store engine) {
    this.engine = engine;
  }

  /**
   * Waits for the writes under way, and holds others back. Call it only inside the change that is
   * given to {@link #changeCatalog}, whose end lets them go on.
   */
  void pauseWrites() {
    if (!gate.isWriteLockedByCurrentThread()) {
      pause.lock();
    }
  }

  @Override
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    try {
      return engine.changeCatalog(change);
    } finally {
      if (gate.isWriteLockedByCurrentThread()) {
        pause.unlock();
      }
    }
  }

  @Override
  public void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency) {
    writing.lock();
    try {
      engine.write(mutations, allOrNone, consistency);
    } finally {
      writing.unlock();
    }
  }

  @Override
  public Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit) {
    writing.lock();
    try {
      return engine.writeIf(condition, mutation, serial, commit);
    } finally {
      writing.unlock();
    }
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
  public void truncate(Table table) {
    engine.truncate(table);
  }

  @Override
  public Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency) {
    return engine.slice(table, key, slice, consistency);
  }

  @Override
  public Cursor<Row> sliceEach(
      Table table, List<Bytes> keys, Slice slice, Consistency consistency) {
    return engine.sliceEach(table, keys, slice, consistency);
  }

  @Override
  public Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency) {
    return engine.scan(table, range, slice, expectedRows, consistency);
  }

  @Override
  public boolean hasTombstone(Table table, Bytes key, Slice slice, Consistency consistency) {
    return engine.hasTombstone(table, key, slice, consistency);
  }

  @Override
  public Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency) {
    return engine.lookUp(table, index, term, range, consistency);
  }

  @Override
  public void close() {
    engine.close();
  }
}
