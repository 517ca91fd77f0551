package org.thriftstore.tool.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;

/** The types by which a table's names and values are spelt, as Thrift shows them. */
public final class CellTypes {
  private final Table table;
  private final int clusteringSize;
  private final Map<Bytes, DataType> declared = new HashMap<>();

  public CellTypes(Table table) {
    this.table = table;
    this.clusteringSize = table.columns(Role.CLUSTERING).size();
    for (Role role : List.of(Role.REGULAR, Role.STATIC)) {
      table.columns(role).forEach(column -> declared.put(column.name(), column.type()));
    }
  }

  /** The value as text, or in hexadecimal after {@code 0x} if it is not of that type. */
  public static String format(DataType type, Bytes value) {
    try {
      type.validate(value);
      return type.format(value);
    } catch (RequestException e) {
      return value.toString();
    }
  }

  /** The type of the names of a row's columns or super columns. */
  public DataType name() {
    return table.thriftComparators().get(0);
  }

  /** The type of the names that have values: in a super column family, the subcolumns'. */
  public DataType innerName() {
    return table.thriftComparators().get(table.isSuper() ? 1 : 0);
  }

  /** The name of the column that a cell, or subcolumn, of this name belongs to. */
  public Bytes columnOf(Bytes name) {
    return table.layout() == Layout.CQL
        ? Composites.split(name).stream().skip(clusteringSize).findFirst().orElse(Bytes.EMPTY)
        : name;
  }

  public boolean declares(Bytes name) {
    return declared.containsKey(columnOf(name));
  }

  /**
   * The type of that cell's or subcolumn's value. A part of a multi-cell column counts as bytes.
   */
  public DataType value(Bytes name) {
    DataType type = declared.getOrDefault(columnOf(name), table.defaultValueType());
    return type.isMultiCell() ? Types.BYTES : type;
  }
}
