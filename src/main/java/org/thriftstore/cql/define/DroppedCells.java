package org.thriftstore.cql.define;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;

/**
 * Deletes the cells of a dropped column, so that their space comes back and neither Thrift nor the
 * index of a later column of that name meets them.
 */
final class DroppedCells {
  private static final int CELLS_PER_WRITE = 1000;

  private DroppedCells() {}

  static void delete(Store store, Table table, Bytes columnName, Consistency consistency) {
    int namePlace = table.columns(DeclaredColumn.Role.CLUSTERING).size();
    List<RowMutation> pending = new ArrayList<>();
    try (Cursor<Row> rows =
        store.scan(table, RowRange.ALL, Slice.ALL, Integer.MAX_VALUE, consistency)) {
      for (Row row; (row = rows.next()) != null; ) {
        for (Cell cell; (cell = row.cells().next()) != null; ) {
          if (columnName.equals(Iterables.get(Composites.split(cell.name()), namePlace, null))) {
            Change deletion = new Change.DeleteCell(cell.name(), cell.timestamp());
            pending.add(new RowMutation(table, row.key(), List.of(deletion)));
          }
          if (pending.size() == CELLS_PER_WRITE) {
            store.write(pending, false, consistency);
            pending = new ArrayList<>();
          }
        }
      }
    }
    if (!pending.isEmpty()) {
      store.write(pending, false, consistency);
    }
  }
}
