package org.thriftstore.store;

import static org.thriftstore.model.Bytes.utf8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** Short forms for tests of an engine. Keys, names and values are text. */
public final class Tables {
  public static final String KEYSPACE = "contract";

  private Tables() {}

  public static Table text(String name) {
    return Table.builder(KEYSPACE, name).comparator(Types.UTF8).build();
  }

  public static Table counters(String name) {
    return text(name).toBuilder().defaultValueType(Types.COUNTER).build();
  }

  public static Table withIndexOn(Table table, String column) {
    IndexDefinition index =
        new IndexDefinition(table.name() + "_" + column, IndexDefinition.Kind.KEYS, Map.of());
    return table
        .withColumns(List.of(DeclaredColumn.regular(utf8(column), Types.UTF8).withIndex(index)))
        .withThriftLayout();
  }

  /** A dense table whose index holds every cell under its value, as a CQL table's may. */
  public static Table withIndexOnValues(Table table) {
    IndexDefinition index =
        new IndexDefinition(table.name() + "_values", IndexDefinition.Kind.COMPOSITES, Map.of());
    return table.withColumns(
        List.of(
            new DeclaredColumn(
                utf8("value"), Types.UTF8, DeclaredColumn.Role.COMPACT_VALUE, 0, index)));
  }

  /** Creates the tables or replaces their definitions, and gives the first as it was stored. */
  public static Table save(Store store, Table... tables) {
    Catalog saved =
        store.changeCatalog(
            catalog -> {
              Keyspace keyspace =
                  catalog
                      .keyspaces()
                      .getOrDefault(
                          KEYSPACE,
                          new Keyspace(
                              KEYSPACE,
                              "org.apache.cassandra.locator.SimpleStrategy",
                              Map.of("replication_factor", "1"),
                              true,
                              Map.of()));
              for (Table table : tables) {
                keyspace = keyspace.with(table);
              }
              return catalog.with(keyspace);
            });
    return saved.table(KEYSPACE, tables[0].name());
  }

  public static void drop(Store store, Table table) {
    store.changeCatalog(
        catalog -> catalog.with(catalog.keyspaces().get(KEYSPACE).without(table.name())));
  }

  public static Change put(String name, String value, long timestamp) {
    return new Change.Put(utf8(name), utf8(value), timestamp, 0);
  }

  public static Change delete(String name, long timestamp) {
    return new Change.DeleteCell(utf8(name), timestamp);
  }

  public static Change deleteRange(String start, String end, long timestamp) {
    return new Change.DeleteRange(range(start, end), timestamp);
  }

  public static Change deleteRow(long timestamp) {
    return new Change.DeleteRange(NameRange.ALL, timestamp);
  }

  public static Change add(String name, long delta) {
    return new Change.Increment(utf8(name), delta);
  }

  public static NameRange range(String start, String end) {
    return NameRange.closed(utf8(start), utf8(end));
  }

  public static void write(Store store, Table table, String key, Change... changes) {
    store.write(
        List.of(new RowMutation(table, utf8(key), List.of(changes))), false, Consistency.ONE);
  }

  public static List<Cell> cells(Store store, Table table, String key, Slice slice) {
    return store.slice(table, utf8(key), slice, Consistency.ONE).toList();
  }

  /** The row as "name=value name=value". */
  public static String row(Store store, Table table, String key) {
    return show(table, cells(store, table, key, Slice.ALL));
  }

  public static String show(Table table, List<Cell> cells) {
    return String.join(
        " ",
        cells.stream()
            .map(
                cell ->
                    cell.name().toUtf8()
                        + "="
                        + (table.isCounter() ? cell.value().longAt(0) : cell.value().toUtf8()))
            .toList());
  }

  /** Each row as "key: name=value name=value". */
  public static List<String> show(Table table, Cursor<Row> rows) {
    try (rows) {
      List<String> shown = new ArrayList<>();
      for (Row row = rows.next(); row != null; row = rows.next()) {
        shown.add(row.key().toUtf8() + ": " + show(table, row.cells().toList()));
      }
      return shown;
    }
  }

  public static List<String> scan(Store store, Table table) {
    return show(table, store.scan(table, RowRange.ALL, Slice.ALL, 100, Consistency.ONE));
  }

  /** The keys that the table's one index holds under a term. */
  public static List<String> lookUp(Store store, Table table, String term) {
    return store
        .lookUp(table, table.indexes().get(0), utf8(term), RowRange.ALL, Consistency.ONE)
        .map(IndexHit::key)
        .map(Bytes::toUtf8)
        .toList();
  }

  public static List<String> inRingOrder(Store store, List<String> keys) {
    return keys.stream()
        .sorted(Comparator.comparing(key -> store.partitioner().tokenOf(utf8(key))))
        .toList();
  }
}
