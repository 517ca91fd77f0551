package org.thriftstore.cql.row;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;

/** The cells of one row, or the static cells of one partition, by column. */
public final class RowCells {
  private final @Nullable Cell[] single;
  private @Nullable Map<Integer, List<Cell>> multiCell;
  private long bytes;

  RowCells(CellLayout layout) {
    single = new Cell[layout.view().columns().size()];
  }

  /** Adds a cell. One of no column, such as a row marker, only shows that the row exists. */
  void add(@Nullable CqlColumn column, Cell cell) {
    bytes += CellLoader.sizeOf(cell);
    if (column == null) {
      return;
    }
    if (!column.isMultiCell()) {
      single[column.ordinal()] = cell;
      return;
    }
    if (multiCell == null) {
      multiCell = new HashMap<>();
    }
    multiCell.computeIfAbsent(column.ordinal(), ordinal -> new ArrayList<>()).add(cell);
  }

  /** Puts the elements that came last to first back in order. */
  void reverseElements() {
    if (multiCell != null) {
      multiCell.values().forEach(Collections::reverse);
    }
  }

  public boolean isEmpty() {
    return bytes == 0;
  }

  long bytes() {
    return bytes;
  }

  @Nullable Cell cell(CqlColumn column) {
    return single[column.ordinal()];
  }

  List<Cell> elements(CqlColumn column) {
    return multiCell == null ? List.of() : multiCell.getOrDefault(column.ordinal(), List.of());
  }
}
