package org.thriftstore.db.columns;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;

/** What Thrift and CQL2 have in common when they define a table. */
public final class ThriftDefinitions {
  private ThriftDefinitions() {}

  /** The names that CQL gave to a key, a cell's name and its value, with the table's new types. */
  public static List<DeclaredColumn> retypedAliases(Table table, List<DeclaredColumn> previous) {
    List<DeclaredColumn> columns = new ArrayList<>();
    for (DeclaredColumn column : previous) {
      List<DataType> types =
          switch (column.role()) {
            case PARTITION_KEY -> table.keyType().components();
            case CLUSTERING -> table.comparator().components();
            case COMPACT_VALUE -> List.of(table.defaultValueType());
            case REGULAR, STATIC -> List.of();
          };
      if (column.position() < types.size()) {
        columns.add(
            new DeclaredColumn(
                column.name(),
                types.get(column.position()),
                column.role(),
                column.position(),
                column.index()));
      }
    }
    return columns;
  }

  /** An empty compressor turns compression off, and a short name is one of Cassandra's. */
  public static void setCompression(TableBuilder table, Map<String, String> given) {
    Map<String, String> options = new HashMap<>(given);
    options.computeIfPresent(
        "sstable_compression",
        (key, name) -> name.isEmpty() ? null : SchemaRules.qualified("io.compress", name));
    table.mapOption(TableOption.COMPRESSION_OPTIONS, options);
  }
}
