package org.thriftstore.tool.shell;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.StructField;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.shell.Spellings.Spelling;

/** The attributes after a column family's name, of every release from 0.7 to 2.1. */
final class TableAttributes {
  /** The fields of CfDef that cassandra-cli has another name for. The rest go by their own. */
  static final ImmutableBiMap<String, String> FIELD_BY_ATTRIBUTE =
      ImmutableBiMap.of(
          "comparator", "comparator_type",
          "subcomparator", "subcomparator_type",
          "gc_grace", "gc_grace_seconds",
          "rows_cached", "row_cache_size",
          "keys_cached", "key_cache_size",
          "row_cache_save_period", "row_cache_save_period_in_seconds",
          "key_cache_save_period", "key_cache_save_period_in_seconds",
          "memtable_flush_after", "memtable_flush_after_mins",
          "memtable_throughput", "memtable_throughput_in_mb",
          "memtable_operations", "memtable_operations_in_millions");

  /** The fields that are not attributes. */
  static final Set<String> FIXED_FIELDS = Set.of("keyspace", "name", "id", "triggers");

  private static final ImmutableMap<String, StructField> FIELDS =
      Maps.uniqueIndex(StructCodec.of(CfDef.class).fields(), StructField::name);

  private final Map<String, Object> values = new LinkedHashMap<>();
  private @Nullable List<Declaration> columns;

  /** An entry of column_metadata, whose name cannot be read until the comparator is known. */
  private static final class Declaration {
    private final Map<String, Object> fields = new HashMap<>();
    private @Nullable Literal name;
  }

  private TableAttributes() {}

  static List<String> names() {
    return FIELDS.keySet().stream()
        .filter(field -> !FIXED_FIELDS.contains(field))
        .map(field -> FIELD_BY_ATTRIBUTE.inverse().getOrDefault(field, field))
        .toList();
  }

  /** Reads to the end of the statement. */
  static TableAttributes read(CliWords words) {
    TableAttributes attributes = new TableAttributes();
    words.attributes(name -> attributes.readValue(name, words));
    return attributes;
  }

  CfDef applyTo(CfDef before, Spellings spellings) {
    CfDef definition = before;
    for (Map.Entry<String, Object> value : values.entrySet()) {
      definition = definition.with(value.getKey(), value.getValue());
    }
    if (columns == null) {
      return definition;
    }
    Spelling spelling = spellings.of(CfDefs.toTable(definition.with("column_metadata", null)));
    List<ColumnDef> declared = new ArrayList<>();
    for (Declaration column : columns) {
      if (column.name == null || !column.fields.containsKey("validation_class")) {
        throw new StatementException(
            "Each entry of column_metadata needs a column_name and a validation_class");
      }
      column.fields.put("name", spelling.parse(spelling.columnNames(), column.name));
      declared.add(StructCodec.of(ColumnDef.class).fromMap(column.fields));
    }
    return definition.with("column_metadata", declared);
  }

  private void readValue(String attribute, CliWords words) {
    String name = FIELD_BY_ATTRIBUTE.getOrDefault(attribute, attribute);
    StructField field = FIELDS.get(name);
    if (field == null || FIXED_FIELDS.contains(name)) {
      throw words.fault(
          "A column family has no attribute '%s' (see 'help create column family')"
              .formatted(attribute));
    }
    if (name.equals("column_metadata")) {
      List<Declaration> declarations = new ArrayList<>();
      words.list(() -> declarations.add(readDeclaration(words)));
      columns = declarations;
    } else if (name.equals("column_type")) {
      String type = words.text("Standard or Super");
      values.put(
          name,
          List.of("Standard", "Super").stream()
              .filter(type::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(() -> words.fault("column_type must be Standard or Super")));
    } else {
      values.put(name, readAs(field.javaType(), attribute, words));
    }
  }

  private static Object readAs(Class<?> type, String attribute, CliWords words) {
    String what = "a value for " + attribute;
    if (type == Map.class) {
      return words.options();
    } else if (type == Integer.class) {
      return (int) words.number(what, 0, Integer.MAX_VALUE);
    } else if (type == Boolean.class) {
      return words.truth(attribute);
    } else if (type == Bytes.class) {
      return Bytes.utf8(words.text(what));
    } else if (type == String.class) {
      return words.typeName(what);
    }
    Double number = Doubles.tryParse(words.text(what));
    if (number == null) {
      throw words.fault(attribute + " must be a number");
    }
    return number;
  }

  private static Declaration readDeclaration(CliWords words) {
    Declaration column = new Declaration();
    words.entries(
        written -> {
          String key = written.toLowerCase(Locale.ROOT);
          switch (key) {
            case "column_name" -> column.name = words.literal("a column's name");
            case "validation_class" -> column.fields.put(key, words.typeName("a type"));
            case "index_name" -> column.fields.put(key, words.text("an index's name"));
            case "index_type" -> column.fields.put(key, readIndexType(words));
            case "index_options" -> column.fields.put(key, words.options());
            default -> throw words.fault("column_metadata has no key '" + written + "'");
          }
        });
    return column;
  }

  private static IndexType readIndexType(CliWords words) {
    String written = words.text("an index type");
    return Enums.getIfPresent(IndexType.class, written.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .or(
            () ->
                Arrays.stream(IndexType.values())
                    .filter(type -> written.equals(Integer.toString(type.number())))
                    .findFirst())
        .orElseThrow(() -> words.fault("index_type must be KEYS, CUSTOM or COMPOSITES"));
  }
}
