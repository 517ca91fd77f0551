package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;

/** The columns, subcolumns or super columns that a read asks of each row, already checked. */
public final class ColumnSelection {
  /** A guess, which only sizes a remote engine's pages. */
  private static final int CELLS_PER_SUPER_COLUMN = 16;

  /** Around each component of a composite: two bytes of length before, and one byte after. */
  private static final int LENGTH_BYTES = 2;

  private static final int END_BYTES = 1;

  private final ThriftTable table;
  private final boolean ofSuperColumns;
  private final Slice slice;
  private final int count;

  private ColumnSelection(
      ThriftTable table,
      @Nullable Bytes parent,
      List<NameRange> ranges,
      boolean reversed,
      int count) {
    this.table = table;
    this.ofSuperColumns = table.holdsSuperColumns(parent);
    this.count = count;
    int expectedCells =
        ofSuperColumns ? Ints.saturatedCast((long) count * CELLS_PER_SUPER_COLUMN) : count;
    this.slice = new Slice(ranges, reversed, expectedCells);
  }

  /** One column, one subcolumn or one super column. */
  public static ColumnSelection ofPath(
      ThriftTable table, @Nullable Bytes superColumn, @Nullable Bytes column) {
    table.checkParentOfColumn(superColumn);
    if (column != null) {
      return ofName(table, superColumn, column);
    }
    if (superColumn == null) {
      throw invalid("column parameter is not optional for standard CF " + table.table().name());
    }
    return ofName(table, null, superColumn);
  }

  private static ColumnSelection ofName(ThriftTable table, @Nullable Bytes parent, Bytes name) {
    table.checkName(parent, name);
    return new ColumnSelection(
        table, parent, List.of(table.cellsBetween(parent, name, name)), false, 1);
  }

  /** Those of these names, which may repeat and come in any order. */
  public static ColumnSelection ofNames(
      ThriftTable table, @Nullable Bytes parent, List<Bytes> names) {
    table.checkParent(parent);
    TreeSet<Bytes> sorted = new TreeSet<>(table.comparator(parent));
    for (Bytes name : names) {
      table.checkName(parent, name);
      sorted.add(name);
    }
    List<NameRange> ranges = new ArrayList<>(sorted.size());
    for (Bytes name : sorted) {
      ranges.add(table.cellsBetween(parent, name, name));
    }
    return new ColumnSelection(table, parent, ranges, false, ranges.size());
  }

  public static ColumnSelection ofRange(
      ThriftTable table, @Nullable Bytes parent, ColumnRange range) {
    table.checkParent(parent);
    table.checkRange(parent, range);
    NameRange cells = table.cellsBetween(parent, range.first(), range.last());
    return new ColumnSelection(table, parent, List.of(cells), range.reversed(), range.count());
  }

  /** Like {@link #ofRange}, but a range that runs backwards is empty, as get_count has it. */
  public static ColumnSelection ofRangeToCount(
      ThriftTable table, @Nullable Bytes parent, ColumnRange range) {
    table.checkParent(parent);
    table.checkBound(parent, range.start());
    table.checkBound(parent, range.finish());
    return table.isBackwards(parent, range.first(), range.last())
        ? ofNames(table, parent, List.of())
        : ofRange(table, parent, range);
  }

  /**
   * The first {@code count} columns in any of the ranges, which may overlap.
   *
   * @param ranges each from its start to its finish in the order of traversal
   */
  public static ColumnSelection ofRanges(
      ThriftTable table,
      @Nullable Bytes parent,
      List<NameRange> ranges,
      boolean reversed,
      int count) {
    if (table.table().isSuper()) {
      throw invalid("get_multi_slice does not support super columns");
    }
    table.checkParent(parent);
    List<NameRange> forward = new ArrayList<>();
    for (NameRange range : ranges) {
      table.checkBound(null, range.start());
      table.checkBound(null, range.end());
      NameRange ordered =
          reversed ? NameRange.closed(/* start= */ range.end(), /* end= */ range.start()) : range;
      if (table.isBackwards(null, ordered.start(), ordered.end())) {
        throw invalid(
            (reversed
                    ? "Reversed column slice at index %d had start less than finish"
                    : "Column slice at index %d had start greater than finish")
                .formatted(forward.size()));
      }
      forward.add(ordered);
    }
    return new ColumnSelection(table, null, disjoint(table, forward), reversed, Math.max(count, 0));
  }

  private static List<NameRange> disjoint(ThriftTable table, List<NameRange> ranges) {
    DataType comparator = table.comparator(null);
    ranges.sort(
        Comparator.comparing(
            range -> range.start().isEmpty() ? null : range.start(),
            Comparator.nullsFirst(comparator)));
    List<NameRange> merged = new ArrayList<>();
    for (NameRange range : ranges) {
      NameRange previous = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (previous == null || table.isBackwards(null, range.start(), previous.end())) {
        merged.add(range);
      } else if (range.end().isEmpty() || table.isBackwards(null, range.end(), previous.end())) {
        merged.set(merged.size() - 1, NameRange.closed(previous.start(), range.end()));
      }
    }
    return merged;
  }

  public ThriftTable table() {
    return table;
  }

  Slice slice() {
    return slice;
  }

  /** Reads one row, and returns how many columns or super columns the sink was given. */
  public int read(Bytes key, Consistency consistency, ColumnSink sink) {
    table.checkKey(key);
    Levels.checkRead(consistency);
    try (Cursor<Cell> cells = table.store().slice(table.table(), key, slice, consistency)) {
      return emit(cells, count, sink);
    }
  }

  /** See {@link org.thriftstore.store.Store#hasTombstone}. The key has been checked. */
  public boolean meetsTombstone(Bytes key, Consistency consistency) {
    return table.store().hasTombstone(table.table(), key, slice, Levels.forScan(consistency));
  }

  /** Reads a row for each distinct key, whether or not it has columns. */
  public void readEach(List<Bytes> keys, Consistency consistency, RowSink sink) {
    keys.forEach(table::checkKey);
    Levels.checkRead(consistency);
    List<Bytes> distinct = new ArrayList<>(new LinkedHashSet<>(keys));
    try (Cursor<Row> rows = table.store().sliceEach(table.table(), distinct, slice, consistency)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        sink.endRow(emit(row.cells(), count, sink.beginRow(row.key())));
      }
    }
  }

  /** Gives the sink what was asked for among a row's cells, up to a further limit. */
  int emit(Cursor<Cell> cells, int limit, ColumnSink sink) {
    int wanted = Math.min(count, limit);
    return ofSuperColumns
        ? emitSuperColumns(cells, wanted, sink)
        : emitColumns(cells, wanted, sink);
  }

  private int emitColumns(Cursor<Cell> cells, int wanted, ColumnSink sink) {
    boolean subcolumns = table.table().isSuper();
    IntConsumer beforeLoading = sink::expectValue;
    int emitted = 0;
    for (Cell cell; emitted < wanted && (cell = cells.next(beforeLoading)) != null; emitted++) {
      sink.column(subcolumns ? subcolumnName(cell.name()) : cell.name(), cell);
    }
    return emitted;
  }

  private int emitSuperColumns(Cursor<Cell> cells, int wanted, ColumnSink sink) {
    DataType comparator = table.comparator(null);
    IntConsumer beforeLoading = sink::expectValue;
    int emitted = 0;
    for (Cell cell = wanted == 0 ? null : cells.next(beforeLoading);
        cell != null && emitted < wanted;
        emitted++) {
      Bytes name = superColumnName(cell.name());
      sink.beginSuperColumn(name);
      do {
        sink.subcolumn(subcolumnName(cell.name()), cell);
        cell = cells.next(beforeLoading);
      } while (cell != null && comparator.compare(name, superColumnName(cell.name())) == 0);
      sink.endSuperColumn(slice.reversed());
    }
    return emitted;
  }

  private static Bytes superColumnName(Bytes cellName) {
    return cellName.slice(LENGTH_BYTES, LENGTH_BYTES + cellName.unsignedShortAt(0));
  }

  private static Bytes subcolumnName(Bytes cellName) {
    int start = LENGTH_BYTES + cellName.unsignedShortAt(0) + END_BYTES + LENGTH_BYTES;
    return cellName.slice(start, cellName.length() - END_BYTES);
  }
}
