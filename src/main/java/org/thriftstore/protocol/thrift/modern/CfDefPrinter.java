package org.thriftstore.protocol.thrift.modern;

import com.google.gson.JsonParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.StructField;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.TriggerDef;

/** Describes a table as a CfDef. */
public final class CfDefPrinter {
  static final Bytes DEFAULT_KEY_ALIAS = Bytes.utf8("key");

  private CfDefPrinter() {}

  public static CfDef describe(Table table) {
    return describe(table, DataType::className);
  }

  static CfDef describe(Table table, Function<DataType, String> typeName) {
    Map<String, Object> fields = optionsOf(table);
    List<DataType> comparators = table.thriftComparators();
    fields.put("keyspace", table.keyspace());
    fields.put("name", table.name());
    fields.put("column_type", table.isSuper() ? "Super" : "Standard");
    fields.put("comparator_type", typeName.apply(comparators.get(0)));
    if (table.isSuper()) {
      fields.put("subcomparator_type", typeName.apply(comparators.get(1)));
    }
    fields.put("key_validation_class", typeName.apply(table.keyType()));
    fields.put("default_validation_class", typeName.apply(table.defaultValueType()));
    fields.put("gc_grace_seconds", table.gcGraceSeconds());
    fields.put("default_time_to_live", table.defaultTtlSeconds());
    fields.put(
        "column_metadata",
        table.columns(DeclaredColumn.Role.REGULAR).stream()
            .map(it -> describe(it, typeName))
            .toList());
    List<DeclaredColumn> key = table.columns(DeclaredColumn.Role.PARTITION_KEY);
    if (table.keyType().components().size() == 1) {
      fields.put("key_alias", key.isEmpty() ? DEFAULT_KEY_ALIAS : key.get(0).name());
    }
    return StructCodec.of(CfDef.class).fromMap(fields);
  }

  private static ColumnDef describe(DeclaredColumn column, Function<DataType, String> typeName) {
    IndexDefinition index = column.index();
    String validator = typeName.apply(column.type());
    return index == null
        ? new ColumnDef(column.name(), validator)
        : new ColumnDef(
            column.name(),
            validator,
            IndexType.valueOf(index.kind().name()),
            index.name(),
            index.declaredOptions());
  }

  private static Map<String, Object> optionsOf(Table table) {
    Map<String, Class<?>> types = new HashMap<>();
    for (StructField field : StructCodec.of(CfDef.class).fields()) {
      types.put(field.name(), field.javaType());
    }
    Map<String, Object> fields = new HashMap<>();
    for (TableOption option : TableOption.values()) {
      String text = table.option(option);
      if (text != null) {
        Class<?> type = types.get(option.key());
        Object value = text;
        if (type == Integer.class) {
          value = Integer.valueOf(text);
        } else if (type == Double.class) {
          value = Double.valueOf(text);
        } else if (type == Boolean.class) {
          value = Boolean.valueOf(text);
        } else if (type == Map.class) {
          value = table.mapOption(option);
        } else if (type == List.class) {
          value = triggersOf(table);
        }
        fields.put(option.key(), value);
      }
    }
    return fields;
  }

  private static List<TriggerDef> triggersOf(Table table) {
    return table.mapOption(TableOption.TRIGGERS).entrySet().stream()
        .map(
            trigger ->
                new TriggerDef(
                    trigger.getKey(),
                    CatalogCodec.textMap(JsonParser.parseString(trigger.getValue()))))
        .toList();
  }
}
