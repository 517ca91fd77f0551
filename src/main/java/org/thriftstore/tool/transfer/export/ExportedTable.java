package org.thriftstore.tool.transfer.export;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableBiMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.CqlDefinitions;
import org.thriftstore.tool.client.ForeignType;
import org.thriftstore.tool.client.ServerSchema;

/**
 * A table as an export spells it.
 *
 * @param definition how Thrift's calls see its cells
 * @param cql null if the definition says all
 */
record ExportedTable(@Nullable CfDef definition, @Nullable Cql cql) {
  /** The columns of a table that needs CQL to be made, with those of the key in their order. */
  record Cql(boolean compact, @Nullable List<Declaration> columns) {}

  /**
   * A column.
   *
   * @param indexTarget what its index is on, if that is not the column's value
   */
  record Declaration(
      @Nullable String name,
      @Nullable String type,
      @Nullable Role role,
      @Nullable String indexName,
      @Nullable String indexTarget) {}

  private static final ImmutableBiMap<String, String> OPTION_BY_TARGET =
      ImmutableBiMap.of(
          "KEYS", IndexDefinition.MAP_KEYS_OPTION, "ENTRIES", IndexDefinition.MAP_ENTRIES_OPTION);

  static ExportedTable of(Table table) {
    if (!CqlDefinitions.areNeededFor(table)) {
      return new ExportedTable(CfDefs.of(table), null);
    }
    boolean compact = table.layout() != Layout.CQL;
    return new ExportedTable(
        CfDefs.of(compact ? table : table.withColumns(List.of())),
        new Cql(
            compact,
            new CqlView(table).visibleColumns().stream().map(ExportedTable::declare).toList()));
  }

  private static Declaration declare(CqlColumn column) {
    IndexDefinition index = column.index();
    String target = null;
    for (String option : index == null ? Set.<String>of() : index.options().keySet()) {
      target = OPTION_BY_TARGET.inverse().getOrDefault(option, target);
    }
    return new Declaration(
        column.name(),
        column.type().className(),
        column.role(),
        index == null ? null : index.name(),
        target);
  }

  /**
   * The table again.
   *
   * @param leftOut is told of a custom index
   * @throws RequestException if a part is missing, or makes no table
   */
  Table toTable(Consumer<String> leftOut) {
    CfDef whole = complete(CfDef.class, definition, "definition");
    requireNonNullElse(whole.columnMetadata(), List.<ColumnDef>of())
        .forEach(it -> complete(ColumnDef.class, it, "a column"));
    if (cql == null) {
      return CfDefs.toTable(whole);
    }
    List<DeclaredColumn> columns = new ArrayList<>();
    for (Declaration column : required(cql.columns(), "columns")) {
      Role role = required(required(column, "a column").role(), "role");
      boolean isInKey = role == Role.PARTITION_KEY || role == Role.CLUSTERING;

      columns.add(
          new DeclaredColumn(
              Bytes.utf8(required(column.name(), "name")),
              ForeignType.orKnown(required(column.type(), "type")),
              role,
              isInKey ? (int) columns.stream().filter(it -> it.role() == role).count() : 0,
              indexOf(column, leftOut)));
    }
    Table table = CfDefs.toTable(whole.with("column_metadata", null));
    if (!cql.compact()) {
      return ServerSchema.withMultiCellTypes(
          table.toBuilder().layout(Layout.CQL).columns(columns).build());
    }
    if (columns.stream()
        .noneMatch(it -> it.role() == Role.REGULAR || it.role() == Role.COMPACT_VALUE)) {
      columns.add(new DeclaredColumn(Bytes.EMPTY, Types.BYTES, Role.COMPACT_VALUE, 0, null));
    }
    return table.withColumns(columns).withThriftLayout();
  }

  private @Nullable IndexDefinition indexOf(Declaration column, Consumer<String> leftOut) {
    if (column.indexName() == null) {
      return null;
    }
    if ("CUSTOM".equals(column.indexTarget())) {
      leftOut.accept("Left out: the custom index " + column.indexName());
      return null;
    }
    String option = OPTION_BY_TARGET.get(column.indexTarget());
    return new IndexDefinition(
        column.indexName(),
        cql != null && cql.compact() ? IndexDefinition.Kind.KEYS : IndexDefinition.Kind.COMPOSITES,
        option == null ? null : Map.of(option, ""));
  }

  /** Gson leaves a missing field null, whatever its record says. */
  static <T> T complete(Class<T> type, @Nullable T struct, String what) {
    try {
      return StructCodec.of(type).fromMap(StructCodec.of(type).toMap(required(struct, what)));
    } catch (MalformedMessageException e) {
      throw RequestException.invalid(String.valueOf(e.getMessage()));
    }
  }

  static <T> T required(@Nullable T value, String what) {
    if (value == null) {
      throw RequestException.invalid(what + " is missing");
    }
    return value;
  }
}
