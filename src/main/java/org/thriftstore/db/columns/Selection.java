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
public final class Selection {
  /** A guess, which only sizes a remote engine's pages. */
  private static final int CELLS_PER_SUPER_COLUMN = 16;

  /** Around each component of a composite: two bytes of length before, and one byte after. */
  private static final int LENGTH_BYTES = 2;

  private static final int END_BYTES = 1;

  private final ColumnFamily family;
  private final boolean ofSuperColumns;
  private final Slice slice;
  private final int count;

  private Selection(
      ColumnFamily family,
      @Nullable Bytes parent,
      List<NameRange> ranges,
      boolean reversed,
      int count) {
    this.family = family;
    this.ofSuperColumns = family.holdsSuperColumns(parent);
    this.count = count;
    int expectedCells =
        ofSuperColumns ? Ints.saturatedCast((long) count * CELLS_PER_SUPER_COLUMN) : count;
    this.slice = new Slice(ranges, reversed, expectedCells);
  }

  /** One column, one subcolumn or one super column. */
  public static Selection ofPath(
      ColumnFamily family, @Nullable Bytes superColumn, @Nullable Bytes column) {
    family.checkParentOfColumn(superColumn);
    if (column != null) {
      return ofName(family, superColumn, column);
    }
    if (superColumn == null) {
      throw invalid("column parameter is not optional for standard CF " + family.table().name());
    }
    return ofName(family, null, superColumn);
  }

  private static Selection ofName(ColumnFamily family, @Nullable Bytes parent, Bytes name) {
    family.checkName(parent, name);
    return new Selection(
        family, parent, List.of(family.cellsBetween(parent, name, name)), false, 1);
  }

  /** Those of these names, which may repeat and come in any order. */
  public static Selection ofNames(ColumnFamily family, @Nullable Bytes parent, List<Bytes> names) {
    family.checkParent(parent);
    TreeSet<Bytes> sorted = new TreeSet<>(family.comparator(parent));
    for (Bytes name : names) {
      family.checkName(parent, name);
      sorted.add(name);
    }
    List<NameRange> ranges = new ArrayList<>(sorted.size());
    for (Bytes name : sorted) {
      ranges.add(family.cellsBetween(parent, name, name));
    }
    return new Selection(family, parent, ranges, false, ranges.size());
  }

  public static Selection ofRange(ColumnFamily family, @Nullable Bytes parent, ColumnRange range) {
    family.checkParent(parent);
    family.checkRange(parent, range);
    NameRange cells = family.cellsBetween(parent, range.first(), range.last());
    return new Selection(family, parent, List.of(cells), range.reversed(), range.count());
  }

  /** Like {@link #ofRange}, but a range that runs backwards is empty, as get_count has it. */
  public static Selection ofRangeToCount(
      ColumnFamily family, @Nullable Bytes parent, ColumnRange range) {
    family.checkParent(parent);
    family.checkBound(parent, range.start());
    family.checkBound(parent, range.finish());
    return family.isBackwards(parent, range.first(), range.last())
        ? ofNames(family, parent, List.of())
        : ofRange(family, parent, range);
  }

  /**
   * The first {@code count} columns in any of the ranges, which may overlap.
   *
   * @param ranges each from its start to its finish in the order of traversal
   */
  public static Selection ofRanges(
      ColumnFamily family,
      @Nullable Bytes parent,
      List<NameRange> ranges,
      boolean reversed,
      int count) {
    if (family.table().isSuper()) {
      throw invalid("get_multi_slice does not support super columns");
    }
    family.checkParent(parent);
    List<NameRange> forward = new ArrayList<>();
    for (NameRange range : ranges) {
      family.checkBound(null, range.start());
      family.checkBound(null, range.end());
      NameRange ordered =
          reversed ? NameRange.closed(/* start= */ range.end(), /* end= */ range.start()) : range;
      if (family.isBackwards(null, ordered.start(), ordered.end())) {
        throw invalid(
            (reversed
                    ? "Reversed column slice at index %d had start less than finish"
                    : "Column slice at index %d had start greater than finish")
                .formatted(forward.size()));
      }
      forward.add(ordered);
    }
    return new Selection(family, null, disjoint(family, forward), reversed, Math.max(count, 0));
  }

  private static List<NameRange> disjoint(ColumnFamily family, List<NameRange> ranges) {
    DataType comparator = family.comparator(null);
    ranges.sort(
        Comparator.comparing(
            range -> range.start().isEmpty() ? null : range.start(),
            Comparator.nullsFirst(comparator)));
    List<NameRange> merged = new ArrayList<>();
    for (NameRange range : ranges) {
      NameRange previous = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (previous == null || family.isBackwards(null, range.start(), previous.end())) {
        merged.add(range);
      } else if (range.end().isEmpty() || family.isBackwards(null, range.end(), previous.end())) {
        merged.set(merged.size() - 1, NameRange.closed(previous.start(), range.end()));
      }
    }
    return merged;
  }

  public ColumnFamily family() {
    return family;
  }

  Slice slice() {
    return slice;
  }

  /** Reads one row, and returns how many columns or super columns the sink was given. */
  public int read(Bytes key, Consistency consistency, ColumnSink sink) {
    family.checkKey(key);
    Levels.checkRead(consistency);
    try (Cursor<Cell> cells = family.store().slice(family.table(), key, slice, consistency)) {
      return emit(cells, count, sink);
    }
  }

  /** Reads a row for each distinct key, whether or not it has columns. */
  public void readEach(List<Bytes> keys, Consistency consistency, RowSink sink) {
    keys.forEach(family::checkKey);
    Levels.checkRead(consistency);
    List<Bytes> distinct = new ArrayList<>(new LinkedHashSet<>(keys));
    try (Cursor<Row> rows =
        family.store().sliceEach(family.table(), distinct, slice, consistency)) {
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
    boolean subcolumns = family.table().isSuper();
    IntConsumer beforeLoading = sink::expectValue;
    int emitted = 0;
    for (Cell cell; emitted < wanted && (cell = cells.next(beforeLoading)) != null; emitted++) {
      sink.column(subcolumns ? subcolumnName(cell.name()) : cell.name(), cell);
    }
    return emitted;
  }

  private int emitSuperColumns(Cursor<Cell> cells, int wanted, ColumnSink sink) {
    DataType comparator = family.comparator(null);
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
