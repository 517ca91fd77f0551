package org.thriftstore.legacy.schema;

import com.google.common.collect.Iterables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.SchemaRow;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.composite.Composites;

/**
 * The live cells of one row of a system table, by column. In a compact table a cell is a column.
 */
final class SystemRow {
  private final Table table;
  private final Bytes key;
  private final Map<Bytes, Bytes> values = new HashMap<>();
  private final Map<Bytes, Map<Bytes, Bytes>> elements = new HashMap<>();

  private SystemRow(Table table, Bytes key) {
    this.table = table;
    this.key = key;
  }

  /**
   * Reads a whole table.
   *
   * @param timestamps told of each write and deletion
   */
  static List<SystemRow> readAll(Table table, RowStream stream, LongConsumer timestamps) {
    List<DeclaredColumn> clustering = table.columns(Role.CLUSTERING);
    Map<List<Object>, SystemRow> rows = new LinkedHashMap<>();
    for (RowHead head; (head = stream.nextRow()) != null; ) {
      timestamps.accept(head.deletion().timestamp());
      for (Atom atom; (atom = stream.nextAtom()) != null; ) {
        timestamps.accept(
            atom instanceof Atom.Boundary boundary
                ? boundary.deletion().timestamp()
                : ((Atom.Written) atom).timestamp());
        if (atom instanceof Atom.Value cell) {
          List<Bytes> name =
              table.layout() == Layout.CQL ? Composites.split(cell.name()) : List.of(cell.name());
          if (name.size() > clustering.size()) {
            Bytes key = head.key();
            rows.computeIfAbsent(
                    List.of(key, name.subList(0, clustering.size())),
                    it -> new SystemRow(table, key))
                .add(clustering, name, cell.value());
          }
        }
      }
    }
    return List.copyOf(rows.values());
  }

  private void add(List<DeclaredColumn> clustering, List<Bytes> name, Bytes value) {
    clustering.forEach(column -> values.put(column.name(), name.get(column.position())));
    Bytes column = name.get(clustering.size());
    if (name.size() == clustering.size() + 1) {
      values.put(column, value);
    } else {
      elements
          .computeIfAbsent(column, it -> new LinkedHashMap<>())
          .put(Iterables.getLast(name), value);
    }
  }

  Bytes key() {
    return key;
  }

  /** The columns that are one cell each. */
  Map<Bytes, Bytes> values() {
    return values;
  }

  /** Empty if it is null. */
  String text(String column) {
    return values.getOrDefault(Bytes.utf8(column), Bytes.EMPTY).toUtf8();
  }

  /** A collection's cells, by the elements' names. */
  Map<Bytes, Bytes> elements(String column) {
    return elements.getOrDefault(Bytes.utf8(column), Map.of());
  }

  /** The row as a query would give it. The schema's multi-cell columns are lists and maps. */
  SchemaRow asSchemaRow() {
    Map<String, Bytes> row = new HashMap<>();
    values.forEach((column, value) -> row.put(column.toUtf8(), value));
    row.put("keyspace_name", key);
    for (DeclaredColumn column : table.columns(Role.REGULAR)) {
      Map<Bytes, Bytes> cells = elements.get(column.name());
      if (cells != null) {
        BytesBuilder packed = new BytesBuilder().addShort(cells.size());
        cells.forEach(
            (name, value) -> {
              if (column.type() instanceof MapType) {
                packed.addShort(name.length()).add(name);
              }
              packed.addShort(value.length()).add(value);
            });
        row.put(column.name().toUtf8(), packed.build());
      }
    }
    return new SchemaRow(row);
  }
}
