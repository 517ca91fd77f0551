package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Consistency.ONE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/**
 * A scan that takes one step for each of the workload's. Each row must be as it was at some moment
 * since the scan began, and none may be missed that was there throughout.
 */
final class SlowScan implements AutoCloseable {
  private final Table table;
  private final Cursor<Row> rows;
  private final List<ModelTable> states = new ArrayList<>();
  private final Set<Bytes> seen = new HashSet<>();
  private Row unread;

  SlowScan(Store store, ModelTable model) {
    table = model.table();
    rows = store.scan(table, RowRange.ALL, Slice.ALL, 1, ONE);
    states.add(model);
  }

  /** Says whether it has come to its end. */
  boolean step(Model model) {
    ModelTable now = model.get(table.name());
    boolean dropped = now == null || !now.table().id().equals(table.id());
    if (!dropped) {
      states.add(now);
    }
    if (unread != null) {
      Bytes key = unread.key();
      List<Cell> cells = lasting(unread.cells().toList());
      assertTrue(states.stream().anyMatch(state -> rowIn(state, key).equals(cells)), "a torn row");
      assertTrue(seen.add(key), "a row came twice");
      unread = null;
      return false;
    }
    if (dropped) {
      assertThrows(RequestException.class, rows::next);
      return true;
    }
    unread = rows.next();
    for (Bytes key : unread == null ? now.keys() : Set.<Bytes>of()) {
      assertTrue(
          seen.contains(key) || states.stream().anyMatch(state -> rowIn(state, key).isEmpty()),
          "a row was missed");
    }
    return unread == null;
  }

  private List<Cell> rowIn(ModelTable state, Bytes key) {
    return lasting(state.slice(key, Slice.ALL, 0));
  }

  private List<Cell> lasting(List<Cell> cells) {
    return Model.comparable(table, cells.stream().filter(cell -> !cell.expires()).toList());
  }

  @Override
  public void close() {
    rows.close();
  }
}
