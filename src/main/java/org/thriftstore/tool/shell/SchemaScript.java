package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.CqlColumn;
import org.thriftstore.tool.client.schema.CqlTable;
import org.thriftstore.tool.client.schema.Family;
import org.thriftstore.tool.client.schema.FamilyTypes;

/** Prints definitions as the statements that would make them again. */
record SchemaScript(Output output) {
  void print(KsDef keyspace, List<Family> families) {
    print(
        "create keyspace " + name(keyspace.name()),
        List.of(
            "placement_strategy = " + quote(keyspace.strategyClass()),
            "strategy_options = " + spell(requireNonNullElse(keyspace.strategyOptions(), Map.of())),
            "durable_writes = " + keyspace.durableWrites()));
    output.line("use " + name(keyspace.name()) + ";");
    output.line("");
    families.forEach(this::print);
  }

  void print(Family family) {
    CfDef definition = family.definition();
    CqlTable cql = family.cql();
    if (cql != null) {
      output.line(cql.createStatement(definition) + ";");
      for (CqlColumn column : cql.columns()) {
        if (column.indexName() != null && column.indexTarget() != CqlColumn.IndexTarget.CUSTOM) {
          output.line(CqlTable.indexStatement(definition, column) + ";");
        }
      }
      output.line("");
      return;
    }
    List<String> attributes = new ArrayList<>();
    Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
    fields.keySet().removeAll(FamilyAttributes.FIXED_FIELDS);
    fields.remove("column_metadata");
    fields.forEach(
        (field, value) ->
            attributes.add(
                FamilyAttributes.FIELD_BY_ATTRIBUTE.inverse().getOrDefault(field, field)
                    + " = "
                    + spell(value)));
    if (!family.declaredColumns().isEmpty()) {
      attributes.add(
          family.declaredColumns().stream()
              .map(column -> declare(family, column))
              .collect(joining(", ", "column_metadata = [", "]")));
    }
    print("create column family " + name(family.name()), attributes);
  }

  private void print(String start, List<String> attributes) {
    output.line(start);
    for (int i = 0; i < attributes.size(); i++) {
      output.line(
          (i == 0 ? "  with " : "  and ")
              + attributes.get(i)
              + (i == attributes.size() - 1 ? ";" : ""));
    }
    output.line("");
  }

  private static String declare(Family family, ColumnDef column) {
    FamilyTypes types = FamilyTypes.of(family);
    Map<String, Object> fields = StructCodec.of(ColumnDef.class).toMap(column);
    fields.remove("name");
    String name =
        FamilyTypes.format(family.isSuper() ? types.subname() : types.name(), column.name());
    return fields.entrySet().stream()
        .map(field -> field.getKey() + " : " + spell(field.getValue()))
        .collect(joining(", ", "{column_name : " + quote(name) + ", ", "}"));
  }

  private static String spell(Object value) {
    if (value instanceof Map<?, ?> options) {
      return new TreeMap<>(options)
          .entrySet().stream()
              .map(option -> spell(option.getKey()) + " : " + spell(option.getValue()))
              .collect(joining(", ", "{", "}"));
    }
    if (value instanceof String text) {
      return quote(text.replace("org.apache.cassandra.db.marshal.", ""));
    }
    return value instanceof Bytes bytes ? quote(bytes.toUtf8()) : value.toString();
  }

  private static String name(String name) {
    return name.matches("\\w+") ? name : quote(name);
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
