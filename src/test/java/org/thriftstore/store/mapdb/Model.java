package org.thriftstore.store.mapdb;

import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/** The tables that a store should have, and a form in which the two can be compared whole. */
final class Model {
  /** The table that takes conditional writes. In it, the last write always stands. */
  static final String CONDITIONAL = "conditional";

  private final Map<String, ModelTable> tables = new TreeMap<>();

  Model copy() {
    Model copy = new Model();
    tables.values().forEach(table -> copy.put(table.copyAs(table.table())));
    return copy;
  }

  void put(ModelTable table) {
    tables.put(table.table().name(), table);
  }

  ModelTable get(String name) {
    return tables.get(name);
  }

  void remove(String name) {
    tables.remove(name);
  }

  List<ModelTable> tables() {
    return List.copyOf(tables.values());
  }

  /** Each table's definition, its rows that have cells, and what its index holds. */
  List<Object> contents(Partitioner partitioner, long nowSeconds) {
    List<Object> contents = new ArrayList<>();
    for (ModelTable model : tables.values()) {
      contents.add(model.table());
      List<Bytes> keys =
          model.keys().stream().sorted(Comparator.comparing(partitioner::tokenOf)).toList();
      for (Bytes key : keys) {
        addRow(contents, key, comparable(model.table(), model.slice(key, Slice.ALL, nowSeconds)));
      }
      Map<Bytes, List<Cell>> rows = new LinkedHashMap<>();
      keys.forEach(key -> rows.put(key, model.slice(key, Slice.ALL, nowSeconds)));
      for (Index index : model.table().indexes()) {
        RandomChanges.TERMS.forEach(term -> contents.add(hitsIn(rows, index, term)));
      }
    }
    return contents;
  }

  /** What an index must hold under a term, for these rows. */
  static List<IndexHit> hitsIn(Map<Bytes, List<Cell>> rows, Index index, String term) {
    List<IndexHit> hits = new ArrayList<>();
    rows.forEach(
        (key, cells) ->
            cells.stream()
                .filter(
                    cell ->
                        index.onlyCellName() == null || cell.name().equals(index.onlyCellName()))
                .filter(cell -> utf8(term).equals(index.termOf(key, cell.name(), cell.value())))
                .forEach(cell -> hits.add(new IndexHit(key, cell.name()))));
    return hits;
  }

  static List<Object> contents(Store store) {
    List<Object> contents = new ArrayList<>();
    for (Table table : store.catalog().storedTables()) {
      contents.add(table);
      try (Cursor<Row> rows = store.scan(table, RowRange.ALL, Slice.ALL, 100, ONE)) {
        for (Row row = rows.next(); row != null; row = rows.next()) {
          addRow(contents, row.key(), comparable(table, row.cells().toList()));
        }
      }
      for (Index index : table.indexes()) {
        RandomChanges.TERMS.forEach(
            term ->
                contents.add(store.lookUp(table, index, utf8(term), RowRange.ALL, ONE).toList()));
      }
    }
    return contents;
  }

  /** Without the timestamps, where the engine chooses them. */
  static List<Cell> comparable(Table table, List<Cell> cells) {
    return table.isCounter() || table.name().equals(CONDITIONAL)
        ? cells.stream().map(cell -> new Cell(cell.name(), cell.value(), 0)).toList()
        : cells;
  }

  private static void addRow(List<Object> contents, Bytes key, List<Cell> cells) {
    if (!cells.isEmpty()) {
      contents.add(key);
      contents.addAll(cells);
    }
  }
}
