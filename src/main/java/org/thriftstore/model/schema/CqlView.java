package org.thriftstore.model.schema;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * A table as CQL sees it. Whatever a Thrift column family leaves unnamed is called {@code key},
 * {@code key2}..., {@code column1}... and {@code value}.
 */
public final class CqlView {
  private final Table table;
  private final List<CqlColumn> columns = new ArrayList<>();
  private final Map<String, CqlColumn> byName = new HashMap<>();
  private final boolean compositeKey;
  private final boolean compound;
  private final List<CqlColumn> partitionKey;
  private final List<CqlColumn> clustering;
  private final List<CqlColumn> statics;
  private final List<CqlColumn> regulars;
  private final @Nullable CqlColumn compactValue;

  public CqlView(Table table) {
    this.table = table;
    boolean dense =
        table.layout() == Layout.DENSE
            || (table.isSuper() && table.columns(Role.REGULAR).isEmpty());
    compositeKey = isSplit(table.keyType(), Role.PARTITION_KEY);
    compound = table.layout() != Layout.FLAT && isSplit(table.comparator(), Role.CLUSTERING);
    List<DataType> keyTypes =
        compositeKey ? table.keyType().components() : List.of(table.keyType());
    partitionKey =
        addPositional(Role.PARTITION_KEY, keyTypes, i -> i == 0 ? "key" : "key" + (i + 1));
    clustering = addPositional(Role.CLUSTERING, clusteringTypes(dense), i -> "column" + (i + 1));
    statics = addByName(Role.STATIC);
    compactValue =
        dense
            ? addPositional(Role.COMPACT_VALUE, List.of(table.defaultValueType()), i -> "value")
                .get(0)
            : null;
    regulars = dense ? List.of() : addByName(Role.REGULAR);
  }

  public Table table() {
    return table;
  }

  /** What {@code SELECT *} gives. */
  public List<CqlColumn> visibleColumns() {
    return columns.stream().filter(column -> !column.name().isEmpty()).toList();
  }

  /** Every column, with the nameless value of a compact table that is all primary key. */
  public List<CqlColumn> columns() {
    return columns;
  }

  public @Nullable CqlColumn column(String name) {
    return byName.get(name);
  }

  public List<CqlColumn> partitionKey() {
    return partitionKey;
  }

  public List<CqlColumn> clustering() {
    return clustering;
  }

  public List<CqlColumn> statics() {
    return statics;
  }

  public List<CqlColumn> regulars() {
    return regulars;
  }

  /** The value of each cell, if dense. It has an empty name if the table is all primary key. */
  public @Nullable CqlColumn compactValue() {
    return compactValue;
  }

  /** Whether each cell is a whole row. */
  public boolean isDense() {
    return compactValue != null;
  }

  /** Whether a cell's name is a composite that starts with the row's clustering values. */
  public boolean isCompound() {
    return compound;
  }

  /** Whether a row key is a composite of the partition key's values. */
  public boolean hasCompositeKey() {
    return compositeKey;
  }

  /** Which component of the key or the cell name holds the column, or null if all of it does. */
  public @Nullable Integer componentIndex(CqlColumn column) {
    return switch (column.role()) {
      case PARTITION_KEY -> table.keyType() instanceof CompositeType ? column.position() : null;
      case CLUSTERING -> compound ? column.position() : null;
      case REGULAR, STATIC -> compound ? clustering.size() : null;
      case COMPACT_VALUE -> null;
    };
  }

  /** The type that spells the names of regular columns, or null if they are plain text. */
  public @Nullable DataType columnNameType() {
    return switch (table.layout()) {
      case FLAT -> table.comparator();
      case SUPER -> table.comparator().components().get(1);
      case DENSE, CQL -> null;
    };
  }

  /** A composite is split into columns, unless one column was declared to be the whole of it. */
  private boolean isSplit(DataType type, Role role) {
    return type instanceof CompositeType
        && table.columns(role).stream().noneMatch(column -> column.type().equals(type));
  }

  private List<DataType> clusteringTypes(boolean dense) {
    List<DataType> components = table.comparator().components();
    if (dense) {
      return compound ? components : List.of(table.comparator());
    }
    return switch (table.layout()) {
      case CQL -> components.subList(0, table.columns(Role.CLUSTERING).size());
      case SUPER -> components.subList(0, 1);
      case FLAT, DENSE -> List.of();
    };
  }

  private List<CqlColumn> addPositional(
      Role role, List<DataType> types, IntFunction<String> defaultName) {
    Map<Integer, DeclaredColumn> declared = new HashMap<>();
    table.columns(role).forEach(column -> declared.put(column.position(), column));
    List<CqlColumn> added = new ArrayList<>();
    for (int position = 0; position < types.size(); position++) {
      DeclaredColumn column = declared.get(position);
      Bytes name = column == null ? Bytes.utf8(defaultName.apply(position)) : column.name();
      IndexDefinition index = column == null ? null : column.index();
      added.add(
          add(name.toUtf8(), new DeclaredColumn(name, types.get(position), role, position, index)));
    }
    return List.copyOf(added);
  }

  private List<CqlColumn> addByName(Role role) {
    DataType nameType = columnNameType();
    List<DeclaredColumn> declared = new ArrayList<>(table.columns(role));
    declared.sort(Comparator.comparing(DeclaredColumn::name));
    List<CqlColumn> added = new ArrayList<>();
    for (DeclaredColumn column : declared) {
      String name = nameType == null ? column.name().toUtf8() : nameType.format(column.name());
      // As in Cassandra, a Thrift column that is itself called "key" is hidden by the row key.
      if (!byName.containsKey(name)) {
        added.add(add(name, column));
      }
    }
    return List.copyOf(added);
  }

  private CqlColumn add(String name, DeclaredColumn definition) {
    // Thrift may give a cell a collection's validator, but only a CQL table has elements.
    boolean isOpaque = definition.type().isMultiCell() && table.layout() != Layout.CQL;
    DeclaredColumn shown =
        isOpaque
            ? new DeclaredColumn(
                definition.name(),
                Types.BYTES,
                definition.role(),
                definition.position(),
                definition.index())
            : definition;
    CqlColumn column = new CqlColumn(name, shown, columns.size());
    columns.add(column);
    byName.putIfAbsent(name, column);
    return column;
  }
}
