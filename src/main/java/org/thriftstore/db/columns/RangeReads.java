package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToIntBiFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;

/** Reads along one arc of the ring, each of which stops at a count. */
public final class RangeReads {
  private final ThriftTable table;
  private final RingArc span;
  private final int count;
  private final Consistency consistency;

  public RangeReads(ThriftTable table, RingArc span, int count, Consistency consistency) {
    if (count <= 0) {
      throw invalid("maxRows must be positive");
    }
    this.table = table;
    this.span = span;
    this.count = count;
    this.consistency = Levels.forScan(consistency);
  }

  /** Counts rows, including those that have none of the columns. */
  public void rows(ColumnSelection selection, RowSink sink) {
    scan(
        selection.slice(),
        (row, remaining) -> {
          sink.endRow(selection.emit(row.cells(), Integer.MAX_VALUE, sink.beginRow(row.key())));
          return 1;
        });
  }

  /** Counts the rows that pass a filter. */
  public void matchingRows(RowFilter filter, ColumnSelection selection, RowSink sink) {
    new FilteredRead(filter, selection, count, consistency, sink).readAlong(span);
  }

  /** Counts the keys of the rows that have a live column, and returns how many it found. */
  public int liveKeys(Consumer<Bytes> sink, IntConsumer beforeLoading) {
    return scan(
        Slice.of(NameRange.ALL, false, 1),
        (row, remaining) -> {
          if (row.cells().next(beforeLoading) == null) {
            return 0;
          }
          sink.accept(row.key());
          return 1;
        });
  }

  /** Counts columns across rows. The row at the span's start key begins at {@code startColumn}. */
  public void page(Bytes startColumn, RowSink sink) {
    ColumnSelection resumed =
        ColumnSelection.ofRange(
            table, null, new ColumnRange(startColumn, Bytes.EMPTY, false, count));
    ColumnSelection whole =
        ColumnSelection.ofRange(
            table, null, new ColumnRange(Bytes.EMPTY, Bytes.EMPTY, false, count));
    scan(
        whole.slice(),
        (row, remaining) -> {
          ColumnSink columns = sink.beginRow(row.key());
          int emitted;
          if (row.key().equals(span.startKey()) && !startColumn.isEmpty()) {
            try (Cursor<Cell> cells =
                table.store().slice(table.table(), row.key(), resumed.slice(), consistency)) {
              emitted = resumed.emit(cells, remaining, columns);
            }
          } else {
            emitted = whole.emit(row.cells(), remaining, columns);
          }
          sink.endRow(emitted);
          return emitted;
        });
  }

  /**
   * Visits rows until the count is used up, and returns how much was used. The visitor gets what
   * remains, and says what it used.
   */
  private int scan(Slice slice, ToIntBiFunction<Row, Integer> visitor) {
    int remaining = count;
    for (RowRange piece : span.pieces()) {
      if (remaining == 0) {
        break;
      }
      try (Cursor<Row> rows =
          table.store().scan(table.table(), piece, slice, remaining, consistency)) {
        for (Row row; remaining > 0 && (row = rows.next()) != null; ) {
          remaining -= visitor.applyAsInt(row, remaining);
        }
      }
    }
    return count - remaining;
  }
}
