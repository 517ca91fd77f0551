package org.thriftstore.store;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;

/**
 * An engine: tables of rows in token order, and rows of cells in comparator order. It owns
 * reconciliation, tombstones, expiry, counters, indexes and atomicity. Reads give live cells only.
 *
 * <p>Every method may be called from any thread. The caller has validated keys, names and values. A
 * failure is a {@link org.thriftstore.model.RequestException}, whose kind tells a write that was
 * not applied from one whose outcome is unknown. A table that has been dropped is an invalid
 * request.
 */
public interface Store extends AutoCloseable {
  Partitioner partitioner();

  /** The server's time in microseconds, for a write that brings none. Each is above the last. */
  long nextTimestamp();

  /** Null if the engine keeps no files of its own. */
  @Nullable StoreStatistics statistics();

  /** The current definitions. This is cheap, and gives the same object until they change. */
  Catalog catalog();

  /**
   * Replaces the catalog durably. Tables and indexes that appear are made, indexes are filled from
   * the existing cells, and those that disappear are dropped; tables are told apart by id.
   *
   * @param change gets the current catalog, may throw to refuse, and may be called more than once
   * @return the catalog now in force
   */
  Catalog changeCatalog(UnaryOperator<Catalog> change);

  /** Durably removes every row of the table, whatever its timestamps. */
  void truncate(Table table);

  /**
   * Applies mutations, each atomically and in isolation. On return they survive a crash.
   *
   * @param allOrNone whether a failure must also leave either all of them or none
   */
  void write(List<RowMutation> mutations, boolean allOrNone, Consistency consistency);

  /**
   * Applies a mutation if a condition holds for its row, in one step. The engine replaces the
   * timestamps with its own time, and dates range deletions just before the other changes. The
   * embedded engine also stamps them above whatever it read, or they have to replace.
   */
  Condition.Outcome writeIf(
      Condition condition, RowMutation mutation, Consistency serial, Consistency commit);

  /** The cells of one row. */
  Cursor<Cell> slice(Table table, Bytes key, Slice slice, Consistency consistency);

  /** One row for each key, in the order given, whether or not it has cells. */
  Cursor<Row> sliceEach(Table table, List<Bytes> keys, Slice slice, Consistency consistency);

  /**
   * The rows in a range, including those with no cell in the slice. An engine may also list a
   * deleted row until its gc grace has passed.
   *
   * @param expectedRows about how many rows the caller will take; it is no limit
   */
  Cursor<Row> scan(
      Table table, RowRange range, Slice slice, int expectedRows, Consistency consistency);

  /**
   * Whether the row has been deleted, or one of these cells deleted or expired, within the gc
   * grace. An engine that cannot see tombstones says so of a row that a scan lists with no cell at
   * all.
   */
  default boolean hasTombstone(Table table, Bytes key, Slice slice, Consistency consistency) {
    RowRange.Bound at = RowRange.Bound.atKey(partitioner(), key, true);
    Slice anyCell = Slice.of(NameRange.ALL, false, 1);
    try (Cursor<Row> rows = scan(table, new RowRange(at, at), anyCell, 1, consistency)) {
      Row row = rows.next();
      return row != null && row.cells().next() == null;
    }
  }

  /** The cells that an index holds under a term, in ring order and then comparator order. */
  Cursor<IndexHit> lookUp(
      Table table, Index index, Bytes term, RowRange range, Consistency consistency);

  /** Waits for work in progress, and releases every thread, file and socket. */
  @Override
  void close();
}
