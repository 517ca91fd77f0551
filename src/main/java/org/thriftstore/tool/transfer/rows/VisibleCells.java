package org.thriftstore.tool.transfer.rows;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.tool.client.CellTypes;

/** A CQL table's cells without those that are stored but are no data. */
public final class VisibleCells implements Cursor<Cell> {
  private final Table table;
  private final CellTypes types;
  private final Cursor<Cell> cells;
  private final Runnable onHidden;

  private VisibleCells(Table table, Cursor<Cell> cells, Runnable onHidden) {
    this.table = table;
    this.types = new CellTypes(table);
    this.cells = cells;
    this.onHidden = onHidden;
  }

  public static Cursor<Cell> of(Table table, Cursor<Cell> cells, Runnable onHidden) {
    boolean mayHide =
        table.layout() == Layout.CQL && (table.isCounter() || !table.droppedColumns().isEmpty());
    return mayHide ? new VisibleCells(table, cells, onHidden) : cells;
  }

  @Override
  public @Nullable Cell next() {
    Cell cell = cells.next();
    while (cell != null && isHidden(cell)) {
      onHidden.run();
      cell = cells.next();
    }
    return cell;
  }

  private boolean isHidden(Cell cell) {
    Long droppedAt = table.droppedColumns().get(types.columnOf(cell.name()));
    if (droppedAt != null && (cell.timestamp() <= droppedAt || !types.declares(cell.name()))) {
      return true;
    }
    // Cassandra 1.2 puts empty row markers among counters.
    return table.isCounter() && cell.value().isEmpty();
  }

  @Override
  public void close() {
    cells.close();
  }
}
