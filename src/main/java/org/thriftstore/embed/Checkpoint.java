package org.thriftstore.embed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;

/** A server's live cells at one moment, in memory. */
public final class Checkpoint {
  private final Store store;
  private final AccessPolicy access;
  private final Map<UUID, Map<Bytes, List<Change>>> rowsByTable = new HashMap<>();

  Checkpoint(Database database) {
    store = database.store();
    access = database.access();
    for (Table table : store.catalog().storedTables()) {
      rowsByTable.put(table.id(), rowsOf(table));
    }
  }

  /** Empties every table, and writes the cells back to those that have not been dropped since. */
  public void restore() {
    for (Table table : store.catalog().storedTables()) {
      store.truncate(table);
      for (var row : rowsByTable.getOrDefault(table.id(), Map.of()).entrySet()) {
        RowMutation mutation = new RowMutation(table, row.getKey(), row.getValue());
        store.write(List.of(mutation), false, Consistency.ONE);
      }
    }
    access.rowsReplaced();
  }

  private Map<Bytes, List<Change>> rowsOf(Table table) {
    Map<Bytes, List<Change>> saved = new HashMap<>();
    try (Cursor<Row> rows =
        store.scan(table, RowRange.ALL, Slice.ALL, Integer.MAX_VALUE, Consistency.ONE)) {
      for (Row row; (row = rows.next()) != null; ) {
        List<Change> changes = row.cells().map(cell -> rewrite(table, cell)).toList();
        if (!changes.isEmpty()) {
          saved.put(row.key(), changes);
        }
      }
    }
    return saved;
  }

  private static Change rewrite(Table table, Cell cell) {
    return table.isCounter()
        ? new Change.Increment(cell.name(), cell.value().longAt(0))
        : new Change.Put(cell.name(), cell.value(), cell.timestamp(), cell.ttlSeconds());
  }
}
