package org.thriftstore.model.schema.rows;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Enums;
import com.google.common.collect.Iterables;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Caching;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * Reads the {@code schema_*} tables of 1.1 to 2.2, which spell types as marshal classes. Up to 1.2
 * the names of the primary key's columns are aliases in the table's own row. From 2.0 they have
 * rows among the columns, once the table has been written by such a release.
 */
final class MarshalSchemaReader extends SchemaRowReader {
  private static final String COMPONENT_INDEX = "component_index";

  MarshalSchemaReader(Function<String, List<SchemaRow>> rowsOf) {
    super(rowsOf, "schema_");
  }

  @Override
  @Nullable Keyspace keyspace(SchemaRow row) {
    if (!row.has("strategy_class")) {
      return null;
    }
    return new Keyspace(
        row.keyspace(),
        row.text("strategy_class"),
        requireNonNullElse(row.jsonMap("strategy_options"), Map.of()),
        row.flag("durable_writes", true),
        tables("columnfamilies", row, this::table),
        userTypes(row));
  }

  private Map<String, UserType> userTypes(SchemaRow keyspace) {
    Map<String, UserType> types = new HashMap<>();
    for (SchemaRow row : ofKeyspace("usertypes", keyspace)) {
      String name = row.text("type_name");
      try {
        List<DataType> fields =
            row.texts("field_types").stream().map(type -> TypeParser.parse(type).frozen()).toList();
        types.put(name, new UserType(row.keyspace(), name, row.texts("field_names"), fields));
      } catch (RequestException e) {
        omit(Omission.Kind.TYPE, row, name, e.getMessage());
      }
    }
    return types;
  }

  private TableDraft table(SchemaRow row) {
    if (!row.has("comparator")) {
      throw RequestException.invalid("its definition has no comparator");
    }
    TableDraft draft = new TableDraft(row.keyspace(), row.table());
    DataType keyType = draft.validator(row.text("key_validator"));
    DataType valueType = draft.validator(row.text("default_validator"));
    DataType comparator = TableDraft.ordering(row.text("comparator"));
    DataType names = comparator;
    List<SchemaRow> columns = ofTable("columns", row);
    Layout layout = Layout.DENSE;
    List<DataType> clustering = comparator.components();
    if (row.text("type").equals("Super")) {
      layout = Layout.SUPER;
      names = TableDraft.ordering(row.text("subcomparator"));
      comparator = CompositeType.of(comparator, names);
      clustering = comparator.components();
    } else if (hasCqlLayout(row, comparator, columns)) {
      layout = Layout.CQL;
      names = Types.UTF8;
      clustering = clustering.subList(0, namePosition(comparator));
    }
    draft.table().layout(layout).keyType(keyType).comparator(comparator);
    draft.table().defaultValueType(valueType);
    addPositional(draft, row, Role.PARTITION_KEY, keyType.components());
    addPositional(draft, row, Role.CLUSTERING, clustering);
    if (layout != Layout.CQL) {
      addPositional(draft, row, Role.COMPACT_VALUE, List.of(valueType));
    }
    for (SchemaRow column : columns) {
      if (isNamedInCells(column)) {
        DataType type = draft.validator(column.text("validator"));
        Bytes name = names.parse(column.column());
        draft.add(new DeclaredColumn(name, type, roleOf(column), 0, indexOf(column)));
      }
    }
    copySettings(row, draft.table());
    return draft;
  }

  /** Only 2.0.10 and later record whether a table is dense. Before, the names had to tell. */
  private boolean hasCqlLayout(SchemaRow row, DataType comparator, List<SchemaRow> columns) {
    int namePosition = namePosition(comparator);
    if (!(comparator instanceof CompositeType)
        || namePosition < 0
        || !comparator.components().get(namePosition).equals(Types.UTF8)) {
      return false;
    }
    List<SchemaRow> named = columns.stream().filter(MarshalSchemaReader::isNamedInCells).toList();
    if (namePosition < comparator.components().size() - 1
        || named.stream().anyMatch(column -> column.has(COMPONENT_INDEX))) {
      return true;
    }
    if (row.has("is_dense")) {
      return named.isEmpty() && !row.flag("is_dense", true);
    }
    return namesOf(row, Role.COMPACT_VALUE).isEmpty()
        && namesOf(row, Role.CLUSTERING).size() == namePosition
        && (namePosition > 0 || (named.isEmpty() && !namesOf(row, Role.PARTITION_KEY).isEmpty()))
        && (named.isEmpty() || columns.stream().noneMatch(column -> column.has("type")));
  }

  /** Where a CQL table with this comparator has its columns' names. */
  private static int namePosition(DataType comparator) {
    List<DataType> parts = comparator.components();
    return parts.size() - (Iterables.getLast(parts) instanceof ColumnToCollectionType ? 2 : 1);
  }

  private void addPositional(TableDraft draft, SchemaRow table, Role role, List<DataType> types) {
    Map<Integer, Bytes> names = namesOf(table, role);
    Map<Integer, IndexDefinition> indexes = new HashMap<>();
    for (SchemaRow column : ofTable("columns", table)) {
      IndexDefinition index = indexOf(column);
      if (index != null && roleOf(column) == role) {
        indexes.put(column.number(COMPONENT_INDEX, 0), index);
      }
    }
    for (int i = 0; i < types.size(); i++) {
      Bytes name = names.getOrDefault(i, Bytes.utf8(TableDraft.defaultName(role, i)));
      draft.add(new DeclaredColumn(name, types.get(i), role, i, indexes.get(i)));
    }
  }

  /** The names that were given to the columns of this role, by position. */
  private Map<Integer, Bytes> namesOf(SchemaRow table, Role role) {
    Map<Integer, Bytes> names = new HashMap<>();
    String single = role == Role.PARTITION_KEY ? "key_alias" : "value_alias";
    if (role != Role.CLUSTERING && table.has(single)) {
      names.put(0, table.bytes(single));
    }
    JsonElement aliases =
        JsonParser.parseString(
            table.text(role == Role.PARTITION_KEY ? "key_aliases" : "column_aliases"));
    if (role != Role.COMPACT_VALUE && aliases.isJsonArray()) {
      for (int i = 0; i < aliases.getAsJsonArray().size(); i++) {
        JsonElement alias = aliases.getAsJsonArray().get(i);
        if (!alias.isJsonNull()) {
          names.put(i, Bytes.utf8(alias.getAsString()));
        }
      }
    }
    for (SchemaRow column : ofTable("columns", table)) {
      if (roleOf(column) == role) {
        int position = role == Role.COMPACT_VALUE ? 0 : column.number(COMPONENT_INDEX, 0);
        names.put(position, Bytes.utf8(column.column()));
      }
    }
    return names;
  }

  private static boolean isNamedInCells(SchemaRow column) {
    return column.has("validator")
        && (roleOf(column) == Role.REGULAR || roleOf(column) == Role.STATIC);
  }

  private static Role roleOf(SchemaRow column) {
    return switch (column.text("type")) {
      case "partition_key" -> Role.PARTITION_KEY;
      case "clustering_key" -> Role.CLUSTERING;
      case "compact_value" -> Role.COMPACT_VALUE;
      case "static" -> Role.STATIC;
      default -> Role.REGULAR;
    };
  }

  private static @Nullable IndexDefinition indexOf(SchemaRow column) {
    String kind = column.text("index_type");
    return kind.isEmpty()
        ? null
        : new IndexDefinition(
            column.text("index_name"),
            Enums.getIfPresent(IndexDefinition.Kind.class, kind).or(IndexDefinition.Kind.CUSTOM),
            column.jsonMap("index_options"));
  }

  private void copySettings(SchemaRow row, TableBuilder table) {
    copyCommonSettings(row, table);
    if (row.has("cf_id")) {
      table.id(row.uuid("cf_id"));
    }
    copy(row, table, Types.INT32, TableOption.ID, TableOption.INDEX_INTERVAL);
    copy(
        row,
        table,
        Types.BOOLEAN,
        TableOption.REPLICATE_ON_WRITE,
        TableOption.POPULATE_IO_CACHE_ON_FLUSH);
    table.option(
        TableOption.DCLOCAL_READ_REPAIR_CHANCE,
        row.formatted("local_read_repair_chance", Types.DOUBLE));
    table.option(
        TableOption.COMPACTION_STRATEGY, row.formatted("compaction_strategy_class", Types.UTF8));
    table.mapOption(
        TableOption.COMPACTION_STRATEGY_OPTIONS,
        requireNonNullElse(row.jsonMap("compaction_strategy_options"), Map.of()));
    table.mapOption(
        TableOption.COMPRESSION_OPTIONS,
        requireNonNullElse(row.jsonMap("compression_parameters"), Map.of()));
    if (row.has("caching")) {
      Caching.set(table, row.text("caching"));
    }
    row.map("dropped_columns")
        .forEach((name, time) -> table.droppedColumn(Bytes.utf8(name), time.longAt(0)));
  }
}
