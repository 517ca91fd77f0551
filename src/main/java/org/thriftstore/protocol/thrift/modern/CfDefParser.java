package org.thriftstore.protocol.thrift.modern;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.db.SchemaRules.misconfigured;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.ClientTraits;
import org.thriftstore.db.columns.ThriftDefinitions;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;

/** Makes a table of a CfDef. A field that is not set takes its default, in an update too. */
public final class CfDefParser {
  private final Function<String, DataType> types;

  CfDefParser(int maxTypeDepth) {
    this(name -> TypeParser.parse(name, maxTypeDepth));
  }

  /** Finds each type by its name through {@code types}. */
  public CfDefParser(Function<String, DataType> types) {
    this.types = types;
  }

  public Table create(CfDef definition) {
    return parse(definition, List.of());
  }

  Table update(Table current, CfDef definition, ClientTraits client) {
    if (current.layout() == Layout.CQL) {
      throw RequestException.invalid(
          "Cannot modify CQL3 table " + current.name() + " through Thrift. Use ALTER TABLE");
    }
    Table changed = parse(definition, current.columns());
    return client.isBuiltBefore20() ? withTrueTypes(changed, current, client) : changed;
  }

  /** A client that was told another name for a type sends that back, and means no change. */
  private static Table withTrueTypes(Table changed, Table current, ClientTraits client) {
    BinaryOperator<DataType> meant =
        (given, old) -> given.className().equals(client.nameOf(old)) ? old : given;
    List<DeclaredColumn> columns = new ArrayList<>();
    for (DeclaredColumn column : changed.columns()) {
      columns.add(
          current.columns().stream()
              .filter(old -> old.role() == column.role() && old.name().equals(column.name()))
              .findFirst()
              .map(old -> column.withType(meant.apply(column.type(), old.type())))
              .orElse(column));
    }
    return changed.toBuilder()
        .keyType(meant.apply(changed.keyType(), current.keyType()))
        .comparator(meant.apply(changed.comparator(), current.comparator()))
        .defaultValueType(meant.apply(changed.defaultValueType(), current.defaultValueType()))
        .columns(columns)
        .build();
  }

  private Table parse(CfDef definition, List<DeclaredColumn> previous) {
    TableBuilder builder =
        Table.builder(definition.keyspace(), definition.name())
            .keyType(type(definition.keyValidationClass()))
            .defaultValueType(type(definition.defaultValidationClass()))
            .gcGraceSeconds(
                requireNonNullElse(definition.gcGraceSeconds(), Table.DEFAULT_GC_GRACE_SECONDS))
            .defaultTtlSeconds(requireNonNullElse(definition.defaultTimeToLive(), 0));
    DataType names = type(definition.comparatorType());
    switch (definition.columnType()) {
      case "Standard" -> builder.comparator(names);
      case "Super" -> {
        DataType superNames = names;
        names = type(definition.subcomparatorType());
        builder.layout(Layout.SUPER).comparator(CompositeType.of(superNames, names));
      }
      default -> throw misconfigured("Invalid column type " + definition.columnType());
    }
    CfDefOptions.copy(definition, builder);
    Table table = builder.build();
    List<DeclaredColumn> columns = cqlNames(table, definition.keyAlias(), previous);
    Map<Bytes, DeclaredColumn> declared = new LinkedHashMap<>();
    for (ColumnDef column : requireNonNullElse(definition.columnMetadata(), List.<ColumnDef>of())) {
      declared.put(column.name(), column(column, names, previous));
    }
    columns.addAll(declared.values());
    return table.withColumns(columns).withThriftLayout();
  }

  /** The names that CQL gives to a key, a cell's name and its value, with the table's new types. */
  private static List<DeclaredColumn> cqlNames(
      Table table, @Nullable Bytes keyAlias, List<DeclaredColumn> previous) {
    List<DataType> keyTypes = table.keyType().components();
    List<DeclaredColumn> columns = ThriftDefinitions.retypedAliases(table, previous);
    if (keyAlias != null && keyTypes.size() == 1) {
      if (keyAlias.isEmpty()) {
        throw misconfigured("key_alias may not be empty");
      }
      columns.removeIf(column -> column.role() == DeclaredColumn.Role.PARTITION_KEY);
      if (!keyAlias.equals(CfDefPrinter.DEFAULT_KEY_ALIAS)) {
        columns.add(
            0,
            new DeclaredColumn(
                keyAlias, keyTypes.get(0), DeclaredColumn.Role.PARTITION_KEY, 0, null));
      }
    }
    return columns;
  }

  private DeclaredColumn column(
      ColumnDef definition, DataType names, List<DeclaredColumn> previous) {
    Bytes name = definition.name();
    try {
      names.validate(name);
    } catch (RequestException e) {
      throw misconfigured(
          "Column name %s is not valid for comparator %s"
              .formatted(name.toHex(), names.className()));
    }
    return DeclaredColumn.regular(name, type(definition.validationClass()))
        .withIndex(index(definition, previous));
  }

  private static @Nullable IndexDefinition index(
      ColumnDef definition, List<DeclaredColumn> previous) {
    if (definition.indexType() == null) {
      if (definition.indexName() != null) {
        throw misconfigured("Index name cannot be set without index type");
      }
      return null;
    }
    String name = requireNonNullElse(definition.indexName(), "");
    for (DeclaredColumn column : previous) {
      if (column.index() != null && column.name().equals(definition.name())) {
        String kept = column.index().name();
        if (!name.isEmpty() && !name.equals(kept)) {
          throw misconfigured(
              "Can't modify index name: was '%s' changed to '%s'.".formatted(kept, name));
        }
        name = kept;
      }
    }
    return new IndexDefinition(
        name,
        IndexDefinition.Kind.valueOf(definition.indexType().name()),
        definition.indexOptions());
  }

  private DataType type(@Nullable String name) {
    return types.apply(requireNonNullElse(name, "BytesType"));
  }
}
