package org.thriftstore.db.columns;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/**
 * One read of the rows that pass a filter. It finds their keys by an index or a scan, and fetches
 * them in batches, so that a remote engine can work on many at once.
 */
final class FilteredRead {
  private static final int MAX_BATCH_ROWS = 128;

  /** A filter may turn most rows down, so a small count must not make for small batches. */
  private static final int MIN_CANDIDATE_ROWS = 16;

  private final RowFilter filter;
  private final ColumnSelection selection;
  private final Store store;
  private final Table table;
  private final Consistency consistency;
  private final RowSink sink;
  private int remaining;

  FilteredRead(
      RowFilter filter,
      ColumnSelection selection,
      int count,
      Consistency consistency,
      RowSink sink) {
    this.filter = filter;
    this.selection = selection;
    this.store = selection.table().store();
    this.table = selection.table().table();
    this.remaining = count;
    this.consistency = consistency;
    this.sink = sink;
  }

  void readAlong(RingArc span) {
    RowFilter.Lookup lookup = filter.lookup();
    for (RowRange piece : span.pieces()) {
      if (remaining == 0) {
        return;
      }
      if (lookup == null) {
        emitPassing(store.scan(table, piece, filter.slice(), MAX_BATCH_ROWS, consistency));
      } else {
        readByIndex(lookup, piece);
      }
    }
  }

  private void readByIndex(RowFilter.Lookup lookup, RowRange piece) {
    try (Cursor<IndexHit> hits =
        store.lookUp(table, lookup.index(), lookup.term(), piece, consistency)) {
      while (remaining > 0) {
        int size = Math.max(MIN_CANDIDATE_ROWS, batchSize());
        List<Bytes> keys = new ArrayList<>();
        for (IndexHit hit; keys.size() < size && (hit = hits.next()) != null; ) {
          keys.add(hit.key());
        }
        if (keys.isEmpty()) {
          return;
        }
        emitPassing(store.sliceEach(table, keys, filter.slice(), consistency));
      }
    }
  }

  private void emitPassing(Cursor<Row> candidates) {
    try (candidates) {
      while (remaining > 0) {
        List<Bytes> keys = new ArrayList<>();
        for (Row row; keys.size() < batchSize() && (row = candidates.next()) != null; ) {
          if (filter.passes(row.cells(), sink::expectValue)) {
            keys.add(row.key());
          }
        }
        if (keys.isEmpty()) {
          return;
        }
        emit(keys);
      }
    }
  }

  private int batchSize() {
    return Math.min(remaining, MAX_BATCH_ROWS);
  }

  private void emit(List<Bytes> keys) {
    try (Cursor<Row> rows = store.sliceEach(table, keys, selection.slice(), consistency)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        Rechecked cells = new Rechecked(row.cells());
        int columns = selection.emit(cells, Integer.MAX_VALUE, sink.beginRow(row.key()));
        if (cells.rejected) {
          sink.abandonRow();
        } else {
          sink.endRow(columns);
          remaining--;
        }
      }
    }
  }

  /** A write may come between the test and the fetch, and no answer may contradict its filter. */
  private final class Rechecked implements Cursor<Cell> {
    private final Cursor<Cell> cells;
    private boolean rejected;

    Rechecked(Cursor<Cell> cells) {
      this.cells = cells;
    }

    @Override
    public @Nullable Cell next() {
      return next(bytes -> {});
    }

    @Override
    public @Nullable Cell next(IntConsumer beforeLoading) {
      Cell cell = cells.next(beforeLoading);
      rejected |= cell != null && filter.rejects(cell);
      return cell;
    }

    @Override
    public void close() {
      cells.close();
    }
  }
}
