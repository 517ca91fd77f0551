package org.thriftstore.db.system;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.Composites;

/** Lays the rows of a system table out as cells. Each value is read from its text by its type. */
final class Rows {
  private final Table table;
  private final Map<String, DeclaredColumn> columns;
  private final Map<Bytes, List<Cell>> cellsByKey = new HashMap<>();

  Rows(Table table) {
    this.table = table;
    this.columns = Maps.uniqueIndex(table.columns(), column -> column.name().toUtf8());
  }

  Row add(String key, String... clustering) {
    List<DataType> types = table.comparator().components();
    Row row =
        new Row(
            cellsByKey.computeIfAbsent(table.keyType().parse(key), unused -> new ArrayList<>()),
            IntStream.range(0, clustering.length)
                .mapToObj(i -> types.get(i).parse(clustering[i]))
                .toList());
    if (table.layout() == Layout.CQL) {
      row.addCell(Bytes.EMPTY, Bytes.EMPTY);
    } else if (table.layout() == Layout.DENSE) {
      row.addCell(Bytes.EMPTY);
    }
    return row;
  }

  Map<Bytes, List<Cell>> cellsByKey() {
    return cellsByKey;
  }

  private DataType typeOf(String column) {
    return requireNonNull(columns.get(column), column).type();
  }

  /** One CQL row. */
  final class Row {
    private final List<Cell> cells;
    private final List<Bytes> clustering;

    private Row(List<Cell> cells, List<Bytes> clustering) {
      this.cells = cells;
      this.clustering = clustering;
    }

    Row set(String column, @Nullable Object value) {
      if (value != null) {
        addCell(typeOf(column).parse(value.toString()), Bytes.utf8(column));
      }
      return this;
    }

    Row set(String column, InetAddress address) {
      addCell(Bytes.wrap(address.getAddress()), Bytes.utf8(column));
      return this;
    }

    Row addToSet(String column, String member) {
      return addToMap(column, member, "");
    }

    Row setList(String column, List<String> items) {
      for (int place = 0; place < items.size(); place++) {
        // An item is named by a time UUID, which starts with the low bits of its time.
        addToMap(column, "%08x-0000-1000-8000-000000000000".formatted(place), items.get(place));
      }
      return this;
    }

    Row addToMap(String column, String key, Object value) {
      CollectionType type = (CollectionType) typeOf(column);
      addCell(
          type.valueType().parse(value.toString()), Bytes.utf8(column), type.nameType().parse(key));
      return this;
    }

    private void addCell(Bytes value, Bytes... lastComponents) {
      List<Bytes> components = new ArrayList<>(clustering);
      components.addAll(List.of(lastComponents));
      Bytes name =
          table.layout() == Layout.CQL
              ? Composites.build(false, components, Composites.End.EXACT)
              : components.get(0);
      cells.add(new Cell(name, value, 0));
    }
  }
}
