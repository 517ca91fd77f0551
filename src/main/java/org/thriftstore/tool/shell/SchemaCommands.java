package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.shell.Spellings.Spelling;

/**
 * The statements that change the schema.
 *
 * @param startsEmpty whether to pass over the drop of what is not there, with which scripts start
 */
record SchemaCommands(
    ShellSession connection, Spellings spellings, Output output, boolean startsEmpty) {

  private static final String ATTRIBUTES = "NAME (with ATTRIBUTE = VALUE (and ...)*)?";
  private static final String REPLICATION_FACTOR = "replication_factor";

  List<Command> commands() {
    return List.of(
        new Command(
            "create keyspace",
            ATTRIBUTES,
            "create keyspace Shop with placement_strategy = 'SimpleStrategy'"
                + " and strategy_options = {replication_factor: 1} and durable_writes = true",
            this::createKeyspace),
        new Command(
            "update keyspace",
            ATTRIBUTES,
            "update keyspace Shop with strategy_options = {replication_factor: 3}",
            this::updateKeyspace),
        new Command("drop keyspace", "NAME", "drop keyspace Shop", this::dropKeyspace),
        new Command(
            "create column family",
            ATTRIBUTES,
            "create column family Users with comparator = UTF8Type and column_metadata ="
                + " [{column_name: state, validation_class: UTF8Type, index_type: KEYS}]",
            this::createTable),
        new Command(
            "update column family",
            ATTRIBUTES,
            "update column family Users with gc_grace = 3600",
            this::updateTable),
        new Command("drop column family", "NAME", "drop column family Users", this::dropTable),
        new Command(
            "drop index on", "FAMILY.COLUMN", "drop index on Users.state", this::dropIndex));
  }

  private void createKeyspace(CliWords words) {
    KsDef blank = new KsDef(words.text("a keyspace's name"), "", null, null, List.of(), true);
    change(new ModernCall.SystemAddKeyspace(withAttributes(blank, words)));
  }

  private void updateKeyspace(CliWords words) {
    KsDef before = connection.keyspaceNamed(words.text("a keyspace"));
    change(new ModernCall.SystemUpdateKeyspace(withAttributes(before, words)));
  }

  private static KsDef withAttributes(KsDef before, CliWords words) {
    Map<String, Object> fields = StructCodec.of(KsDef.class).toMap(before);
    fields.put("cf_defs", List.of());
    fields.remove(REPLICATION_FACTOR);
    words.attributes(
        name -> {
          switch (name) {
            case "placement_strategy" -> fields.put("strategy_class", words.text("a strategy"));
            case "strategy_options" -> fields.put(name, words.options());
            case "durable_writes" -> fields.put(name, words.truth(name));
            case REPLICATION_FACTOR ->
                fields.put(name, (int) words.number("a factor", 0, Integer.MAX_VALUE));
            default ->
                throw words.fault(
                    "A keyspace has no attribute '%s' (see 'help create keyspace')"
                        .formatted(name));
          }
        });
    return withReplication(StructCodec.of(KsDef.class).fromMap(fields));
  }

  /** Fills in what the script left out, in a form that every release takes. */
  private static KsDef withReplication(KsDef written) {
    Map<String, String> options =
        new HashMap<>(written.strategyOptions() == null ? Map.of() : written.strategyOptions());
    Integer factor = written.replicationFactor();
    String strategy = written.strategyClass();
    if (strategy.isEmpty()) {
      boolean hasFactor = factor != null || options.containsKey(REPLICATION_FACTOR);
      strategy = hasFactor ? "SimpleStrategy" : "NetworkTopologyStrategy";
    }
    if (strategy.endsWith("NetworkTopologyStrategy") && !strategy.contains("OldNetwork")) {
      if (options.isEmpty()) {
        options.put("datacenter1", factor == null ? "1" : factor.toString());
      }
    } else if (factor != null) {
      options.put(REPLICATION_FACTOR, factor.toString());
    } else if (options.isEmpty()) {
      options.put(REPLICATION_FACTOR, "1");
    }
    return new KsDef(
        written.name(),
        strategy.contains(".") ? strategy : "org.apache.cassandra.locator." + strategy,
        options,
        factor,
        List.of(),
        written.durableWrites());
  }

  private void dropKeyspace(CliWords words) {
    String written = words.lastText("a keyspace");
    if (!startsEmpty || connection.findKeyspace(written).isPresent()) {
      String name = connection.keyspaceNamed(written).name();
      change(new ModernCall.SystemDropKeyspace(name));
      connection.leave(name);
    }
  }

  private void createTable(CliWords words) {
    String name = words.text("a column family's name");
    TableAttributes attributes = TableAttributes.read(words);
    CfDef blank = CfDef.of(connection.requireKeyspace(), name);
    spellings.forget(blank.keyspace() + "." + name);
    change(new ModernCall.SystemAddColumnFamily(attributes.applyTo(blank, spellings)));
  }

  private void updateTable(CliWords words) {
    CfDef before = connection.definitionOf(currentTable(words.text("a column family")));
    change(
        new ModernCall.SystemUpdateColumnFamily(
            TableAttributes.read(words).applyTo(before, spellings)));
  }

  private void dropTable(CliWords words) {
    String written = words.lastText("a column family");
    if (!startsEmpty || connection.findTable(written).isPresent()) {
      change(new ModernCall.SystemDropColumnFamily(connection.tableNamed(written).name()));
    }
  }

  private void dropIndex(CliWords words) {
    // A dot counts as part of a bare word, so it may have been read with the family's name.
    String first = words.text("a column family");
    int dot = first.indexOf('.');
    String column = dot < 0 ? "" : first.substring(dot + 1);
    if (dot < 0) {
      words.skip('.');
    }
    column = column.isEmpty() ? words.text("a column") : column;
    words.expectEnd();
    Table table = currentTable(dot < 0 ? first : first.substring(0, dot));
    Spelling spelling = spellings.of(table);
    Bytes name = spelling.parse(spelling.columnNames(), new Literal(column, null));
    CfDef before = connection.definitionOf(table);
    List<ColumnDef> columns =
        new ArrayList<>(requireNonNullElse(before.columnMetadata(), List.of()));
    if (columns.stream().noneMatch(it -> it.name().equals(name) && it.indexType() != null)) {
      throw new StatementException("Column '" + column + "' of " + table.name() + " has no index");
    }
    columns.replaceAll(
        it -> it.name().equals(name) ? new ColumnDef(name, it.validationClass()) : it);
    change(new ModernCall.SystemUpdateColumnFamily(before.with("column_metadata", columns)));
  }

  /** An update sends the whole definition, so it must not start from an old one. */
  private Table currentTable(String name) {
    connection.forgetSchema();
    Table table = connection.tableNamed(name);
    if (table.layout() == Layout.CQL) {
      throw new StatementException(table.name() + " is a CQL table: change it with ALTER TABLE");
    }
    return table;
  }

  private void change(Call<String> call) {
    connection.forgetSchema();
    output.line(connection.call(call));
  }
}
