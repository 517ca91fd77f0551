package org.thriftstore.tool.transfer.rows;

import java.util.List;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.tool.transfer.PlacedCell;

/** One table's rows on one side of a transfer, which is a server or a store. For one thread. */
public interface TableRows {
  Table table();

  /**
   * The keys of the next few rows in this side's own order. Some may have no cells.
   *
   * @param key empty to start at the first row
   * @return none only at the end
   */
  List<Bytes> keysAfter(Bytes key);

  /**
   * One row for each of these distinct keys, in their order, with all of its live cells. An
   * expiring cell has its time of expiry if this side can tell it.
   */
  Cursor<Row> read(List<Bytes> keys);

  /** A row's cells after the one of that name, or all of them if the name is empty. */
  Cursor<Cell> read(Bytes key, Bytes afterName);

  /** Applies the changes. If it throws, any part of them may have been applied. */
  void write(List<RowMutation> mutations);

  /** Gives the keys of all rows after this one, a few at a time. */
  default void forEachPage(Bytes afterKey, Consumer<List<Bytes>> receiver) {
    for (List<Bytes> keys = keysAfter(afterKey);
        !keys.isEmpty();
        keys = keysAfter(keys.get(keys.size() - 1))) {
      receiver.accept(keys);
    }
  }

  /** Gives every cell after a place, or from the start if its key is empty. */
  default void forEachCell(PlacedCell.Place after, Consumer<PlacedCell> receiver) {
    if (!after.key().isEmpty()) {
      drain(new Row(after.key(), read(after.key(), after.name())), receiver);
    }
    forEachPage(
        after.key(),
        keys -> {
          try (Cursor<Row> rows = read(keys)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
              drain(row, receiver);
            }
          }
        });
  }

  private static void drain(Row row, Consumer<PlacedCell> receiver) {
    try (Cursor<Cell> cells = row.cells()) {
      for (Cell cell = cells.next(); cell != null; cell = cells.next()) {
        receiver.accept(new PlacedCell(row.key(), cell));
      }
    }
  }
}
