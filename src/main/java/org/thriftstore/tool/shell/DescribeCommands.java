package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.CqlDefinitions;
import org.thriftstore.tool.shell.Spellings.Spelling;

/** The statements that show the cluster and its schema. */
record DescribeCommands(ShellSession connection, Spellings spellings, Output output) {
  List<Command> commands() {
    return List.of(
        new Command("describe", "(KEYSPACE | FAMILY | cluster)?", "describe Users", this::describe),
        new Command("desc", "(KEYSPACE | FAMILY | cluster)?", "desc Users", this::describe),
        new Command("show keyspaces", "", "show keyspaces", this::showKeyspaces),
        new Command("show schema", "KEYSPACE?", "show schema Shop", this::showSchema),
        new Command(
            "show cluster name",
            "",
            "show cluster name",
            words -> show(words, new ModernCall.DescribeClusterName())),
        new Command(
            "show api version",
            "",
            "show api version",
            words -> show(words, new ModernCall.DescribeVersion())));
  }

  private void show(CliWords words, Call<String> call) {
    words.expectEnd();
    output.line(connection.call(call));
  }

  private void showKeyspaces(CliWords words) {
    words.expectEnd();
    sortedKeyspaces().forEach(this::print);
  }

  private void showSchema(CliWords words) {
    String name = words.isAtEnd() ? connection.keyspace() : words.lastText("a keyspace");
    List<KsDef> keyspaces =
        name != null
            ? List.of(connection.keyspaceNamed(name))
            : sortedKeyspaces().stream().filter(it -> !FoundSchema.isSystem(it.name())).toList();
    keyspaces.forEach(it -> new SchemaScript(output).print(it, connection.schemaOf(it)));
  }

  private List<KsDef> sortedKeyspaces() {
    return connection.keyspaces().stream().sorted(Comparator.comparing(KsDef::name)).toList();
  }

  private void describe(CliWords words) {
    connection.forgetSchema();
    if (words.accept("cluster")) {
      words.expectEnd();
      printCluster();
    } else if (words.accept("keyspaces")) {
      showKeyspaces(words);
    } else if (words.accept("table") || words.accept("column family")) {
      print(connection.tableNamed(words.lastText("a column family")));
    } else if (words.accept("keyspace") || words.isAtEnd()) {
      String name = words.isAtEnd() ? connection.requireKeyspace() : words.lastText("a keyspace");
      print(connection.keyspaceNamed(name));
    } else {
      String name = words.lastText("a keyspace or a column family");
      Optional<KsDef> keyspace = connection.findKeyspace(name);
      if (connection.keyspace() == null || keyspace.isPresent()) {
        print(connection.keyspaceNamed(name));
      } else {
        print(connection.tableNamed(name));
      }
    }
  }

  private void printCluster() {
    output.line("Cluster Information:");
    output.line("   Name: " + connection.call(new ModernCall.DescribeClusterName()));
    output.line("   Snitch: " + connection.call(new ModernCall.DescribeSnitch()));
    output.line("   Partitioner: " + connection.call(new ModernCall.DescribePartitioner()));
    output.line("   Schema versions:");
    connection
        .call(new ModernCall.DescribeSchemaVersions())
        .forEach((version, hosts) -> output.line("      " + version + ": " + hosts));
  }

  private void print(KsDef keyspace) {
    output.line("Keyspace: " + keyspace.name() + ":");
    field(2, "Replication Strategy", keyspace.strategyClass());
    field(2, "Durable Writes", keyspace.durableWrites());
    field(
        4,
        "Options",
        new TreeMap<>(requireNonNullElse(keyspace.strategyOptions(), Map.<String, String>of()))
            .entrySet().stream().map(option -> option.getKey() + ":" + option.getValue()).toList());
    output.line("  Column Families:");
    connection
        .schemaOf(keyspace)
        .tables()
        .values()
        .forEach(table -> print(table, CfDefs.asDescribed(table, keyspace)));
  }

  private void print(Table table) {
    print(table, connection.definitionOf(table));
  }

  private void print(Table table, CfDef definition) {
    List<ColumnDef> declared = requireNonNullElse(definition.columnMetadata(), List.of());
    field(4, "ColumnFamily", table.name() + (table.isSuper() ? " (Super)" : ""));
    if (definition.comment() != null && !definition.comment().isEmpty()) {
      output.line("    \"" + definition.comment() + "\"");
    }
    field(6, "Key Validation Class", definition.keyValidationClass());
    field(6, "Default column value validator", definition.defaultValidationClass());
    field(
        6,
        "Cells sorted by",
        definition.comparatorType()
            + (table.isSuper() ? "/" + definition.subcomparatorType() : ""));
    field(6, "GC grace seconds", definition.gcGraceSeconds());
    field(6, "Default time to live", definition.defaultTimeToLive());
    field(6, "Read repair chance", definition.readRepairChance());
    field(6, "Compaction Strategy", definition.compactionStrategy());
    if (CqlDefinitions.areNeededFor(table)) {
      output.line("      CQL Columns:");
      new CqlView(table)
          .visibleColumns()
          .forEach(it -> field(8, it.name(), it.role() + " " + it.type().className()));
    } else if (!declared.isEmpty()) {
      output.line("      Column Metadata:");
      Spelling spelling = spellings.of(table);
      for (ColumnDef column : declared) {
        field(8, "Column Name", spelling.format(spelling.columnNames(), column.name()));
        field(10, "Validation Class", column.validationClass());
        field(10, "Index Name", column.indexName());
        field(10, "Index Type", column.indexType());
      }
    }
  }

  private void field(int indent, String label, @Nullable Object value) {
    if (value != null) {
      output.line(" ".repeat(indent) + label + ": " + value);
    }
  }
}
