package org.thriftstore.model.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/** Makes a table that differs from another in a few of its parts. */
public final class TableBuilder {
  private final String keyspace;
  private final String name;
  private final Map<String, String> options;
  private final Map<Bytes, Long> droppedColumns;
  private UUID id;
  private Layout layout;
  private DataType keyType;
  private DataType comparator;
  private DataType defaultValueType;
  private List<DeclaredColumn> columns;
  private int gcGraceSeconds;
  private int defaultTtlSeconds;

  TableBuilder(Table table) {
    keyspace = table.keyspace();
    name = table.name();
    options = new HashMap<>(table.options());
    droppedColumns = new HashMap<>(table.droppedColumns());
    id = table.id();
    layout = table.layout();
    keyType = table.keyType();
    comparator = table.comparator();
    defaultValueType = table.defaultValueType();
    columns = table.columns();
    gcGraceSeconds = table.gcGraceSeconds();
    defaultTtlSeconds = table.defaultTtlSeconds();
  }

  public TableBuilder id(UUID value) {
    id = value;
    return this;
  }

  public TableBuilder layout(Layout value) {
    layout = value;
    return this;
  }

  public TableBuilder keyType(DataType value) {
    keyType = value;
    return this;
  }

  public TableBuilder comparator(DataType value) {
    comparator = value;
    return this;
  }

  public TableBuilder defaultValueType(DataType value) {
    defaultValueType = value;
    return this;
  }

  public TableBuilder columns(List<DeclaredColumn> value) {
    columns = value;
    return this;
  }

  public TableBuilder gcGraceSeconds(int value) {
    gcGraceSeconds = value;
    return this;
  }

  public TableBuilder defaultTtlSeconds(int value) {
    defaultTtlSeconds = value;
    return this;
  }

  /** Sets an option, or with null returns it to its default. */
  public TableBuilder option(TableOption option, @Nullable String value) {
    options.compute(option.key(), (key, previous) -> value);
    return this;
  }

  public TableBuilder mapOption(TableOption option, Map<String, String> value) {
    return option(option, CatalogCodec.textMapToJson(value).toString());
  }

  public TableBuilder droppedColumn(Bytes column, long timestamp) {
    droppedColumns.put(column, timestamp);
    return this;
  }

  public Table build() {
    return new Table(
        id,
        keyspace,
        name,
        layout,
        keyType,
        comparator,
        defaultValueType,
        columns,
        gcGraceSeconds,
        defaultTtlSeconds,
        options,
        droppedColumns);
  }
}
