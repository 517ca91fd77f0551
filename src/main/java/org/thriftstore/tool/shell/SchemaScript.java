package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.UserTypes;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.CqlDefinitions;

/** Prints definitions as the statements that would make them again. */
record SchemaScript(Output output) {
  void print(KsDef keyspace, Keyspace schema) {
    print(
        "create keyspace " + name(keyspace.name()),
        List.of(
            "placement_strategy = " + quote(keyspace.strategyClass()),
            "strategy_options = " + spell(requireNonNullElse(keyspace.strategyOptions(), Map.of())),
            "durable_writes = " + keyspace.durableWrites()));
    output.line("use " + name(keyspace.name()) + ";");
    output.line("");
    for (UserType type : UserTypes.within(schema.types().values())) {
      output.line(CqlDefinitions.createType(type) + ";");
      output.line("");
    }
    for (Table table : schema.tables().values()) {
      if (CqlDefinitions.areNeededFor(table)) {
        printCql(table);
      } else {
        print(table, CfDefs.asDescribed(table, keyspace));
      }
    }
  }

  private void printCql(Table table) {
    output.line(CqlDefinitions.createTable(table) + ";");
    for (CqlColumn column : new CqlView(table).columns()) {
      if (column.index() != null) {
        output.line(CqlDefinitions.createIndex(table, column) + ";");
      }
    }
    output.line("");
  }

  private void print(Table table, CfDef definition) {
    List<ColumnDef> declared = requireNonNullElse(definition.columnMetadata(), List.of());
    List<String> attributes = new ArrayList<>();
    Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
    fields.keySet().removeAll(TableAttributes.FIXED_FIELDS);
    fields.remove("column_metadata");
    fields.forEach(
        (field, value) ->
            attributes.add(
                TableAttributes.FIELD_BY_ATTRIBUTE.inverse().getOrDefault(field, field)
                    + " = "
                    + spell(value)));
    if (!declared.isEmpty()) {
      attributes.add(
          declared.stream()
              .map(column -> declare(table, column))
              .collect(joining(", ", "column_metadata = [", "]")));
    }
    print("create column family " + name(table.name()), attributes);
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

  private static String declare(Table table, ColumnDef column) {

    Map<String, Object> fields = StructCodec.of(ColumnDef.class).toMap(column);
    fields.remove("name");
    String name = CellTypes.format(new CellTypes(table).innerName(), column.name());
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
