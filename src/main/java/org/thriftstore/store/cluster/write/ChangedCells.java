package org.thriftstore.store.cluster.write;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Slice;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.read.RowReader;

/** The live cells that a mutation would replace or delete, as one read found them. */
record ChangedCells(NavigableMap<Bytes, Cell> byName) {
  static ChangedCells read(
      ClusterConnection connection, TableMapping table, RowMutation mutation, Consistency level) {
    List<Bytes> names = new ArrayList<>();
    List<Slice> slices = new ArrayList<>();
    for (Change change : mutation.changes()) {
      if (change instanceof Change.Put put) {
        names.add(put.name());
      } else if (change instanceof Change.DeleteCell deletion) {
        names.add(deletion.name());
      } else if (change instanceof Change.DeleteRange deletion) {
        slices.add(Slice.of(deletion.range(), false, Integer.MAX_VALUE));
      }
    }
    slices.add(Slice.ofNames(names, table.definition().comparator()));
    NavigableMap<Bytes, Cell> byName = new TreeMap<>(table.definition().comparator());
    for (Slice slice : slices) {
      Cursor<Cell> cells = new RowReader(connection, table, slice, level).start(mutation.key());
      for (Cell cell; (cell = cells.next()) != null; ) {
        byName.put(cell.name(), cell.withValue(Bytes.EMPTY));
      }
    }
    return new ChangedCells(byName);
  }

  /** The names of the cells that are still there with the timestamps that they had before. */
  List<Bytes> keptOf(ChangedCells before) {
    return byName.values().stream()
        .filter(
            cell -> {
              Cell old = before.byName.get(cell.name());
              return old != null && old.timestamp() == cell.timestamp();
            })
        .map(Cell::name)
        .toList();
  }

  boolean has(Bytes name) {
    return byName.containsKey(name);
  }
}
