package org.thriftstore.model.schema.rows;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.gson.JsonParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** What the two generations of schema tables share: their rows by keyspace and by table. */
abstract class SchemaRowReader {
  private final Function<String, List<SchemaRow>> rowsOf;
  private final Map<String, ListMultimap<String, SchemaRow>> byKeyspace = new HashMap<>();
  private final Map<String, ListMultimap<List<String>, SchemaRow>> byTable = new HashMap<>();
  private final List<Omission> omissions = new ArrayList<>();

  /** What the names of the tables start with. */
  private final String prefix;

  SchemaRowReader(Function<String, List<SchemaRow>> rowsOf, String prefix) {
    this.rowsOf = rowsOf;
    this.prefix = prefix;
  }

  /** The keyspace with its tables, or null if the row is what a drop has left. */
  abstract @Nullable Keyspace keyspace(SchemaRow row);

  final FoundSchema read() {
    Map<String, Keyspace> keyspaces = new TreeMap<>();
    for (SchemaRow row : rowsOf.apply(prefix + "keyspaces")) {
      Keyspace keyspace = keyspace(row);
      if (keyspace != null) {
        keyspaces.put(keyspace.name(), keyspace);
        omitAll(row, Omission.Kind.FUNCTION, "function", "user-defined functions are not run");
        omitAll(row, Omission.Kind.AGGREGATE, "aggregate", "user-defined aggregates are not run");
      }
    }
    return new FoundSchema(keyspaces, omissions.stream().distinct().toList());
  }

  final List<SchemaRow> ofKeyspace(String schemaTable, SchemaRow owner) {
    return byKeyspace
        .computeIfAbsent(
            schemaTable, it -> Multimaps.index(rowsOf.apply(prefix + it), SchemaRow::keyspace))
        .get(owner.keyspace());
  }

  final List<SchemaRow> ofTable(String schemaTable, SchemaRow owner) {
    return byTable
        .computeIfAbsent(
            schemaTable,
            it -> Multimaps.index(rowsOf.apply(prefix + it), SchemaRowReader::tableKey))
        .get(tableKey(owner));
  }

  /** Reads each table of the keyspace, and notes those that cannot be read. */
  final Map<String, Table> tables(
      String schemaTable, SchemaRow keyspace, Function<SchemaRow, TableDraft> reader) {
    Map<String, Table> tables = new HashMap<>();
    for (SchemaRow row : ofKeyspace(schemaTable, keyspace)) {
      try {
        TableDraft draft = reader.apply(row);
        Map<String, Map<String, String>> triggers = new TreeMap<>();
        for (SchemaRow trigger : ofTable("triggers", row)) {
          String options = trigger.has("options") ? "options" : "trigger_options";
          triggers.put(trigger.text("trigger_name"), trigger.textMap(options));
        }
        draft.triggers(triggers);
        tables.put(row.table(), draft.build(omissions::add));
      } catch (RequestException e) {
        omit(Omission.Kind.TABLE, row, row.table(), e.getMessage());
      } catch (JsonParseException | IllegalStateException | IndexOutOfBoundsException e) {
        omit(Omission.Kind.TABLE, row, row.table(), "its definition is damaged");
      }
    }
    return tables;
  }

  final void omit(Omission.Kind kind, SchemaRow row, String name, String reason) {
    omissions.add(new Omission(kind, row.keyspace(), name, reason));
  }

  final void omitAll(SchemaRow keyspace, Omission.Kind kind, String noun, String reason) {
    ofKeyspace(noun + "s", keyspace)
        .forEach(row -> omit(kind, row, row.text(noun + "_name"), reason));
  }

  /** Copies the settings that have one name and one type in every release. */
  static void copyCommonSettings(SchemaRow row, TableBuilder table) {
    table
        .gcGraceSeconds(row.number("gc_grace_seconds", Table.DEFAULT_GC_GRACE_SECONDS))
        .defaultTtlSeconds(row.number("default_time_to_live", 0));
    copy(row, table, Types.UTF8, TableOption.COMMENT, TableOption.SPECULATIVE_RETRY);
    copy(
        row,
        table,
        Types.DOUBLE,
        TableOption.READ_REPAIR_CHANCE,
        TableOption.DCLOCAL_READ_REPAIR_CHANCE,
        TableOption.BLOOM_FILTER_FP_CHANCE);
    copy(
        row,
        table,
        Types.INT32,
        TableOption.MIN_COMPACTION_THRESHOLD,
        TableOption.MAX_COMPACTION_THRESHOLD,
        TableOption.MIN_INDEX_INTERVAL,
        TableOption.MAX_INDEX_INTERVAL,
        TableOption.MEMTABLE_FLUSH_PERIOD_IN_MS);
  }

  static void copy(SchemaRow row, TableBuilder table, DataType type, TableOption... options) {
    for (TableOption option : options) {
      table.option(option, row.formatted(option.key(), type));
    }
  }

  private static List<String> tableKey(SchemaRow row) {
    return List.of(row.keyspace(), row.table());
  }
}
