package org.thriftstore.model.schema.rows;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Caching;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.schema.UserTypes;
import org.thriftstore.model.types.tuple.UserType;

/** Reads the keyspace {@code system_schema} of 3.0 and later, which spells types as CQL does. */
final class CqlSchemaReader extends SchemaRowReader {
  CqlSchemaReader(Function<String, List<SchemaRow>> rowsOf) {
    super(rowsOf, "");
  }

  @Override
  @Nullable Keyspace keyspace(SchemaRow row) {
    Map<String, String> replication = row.textMap("replication");
    String strategy = replication.remove("class");
    if (strategy == null) {
      return null;
    }
    omitAll(row, Omission.Kind.VIEW, "view", "materialized views are not kept");
    Map<String, UserType> types = userTypes(row);
    return new Keyspace(
        row.keyspace(),
        strategy,
        replication,
        row.flag("durable_writes", true),
        tables("tables", row, table -> table(table, types)),
        types);
  }

  private Map<String, UserType> userTypes(SchemaRow keyspace) {
    List<UserTypes.Spelling> spellings =
        ofKeyspace("types", keyspace).stream()
            .map(
                row ->
                    new UserTypes.Spelling(
                        row.text("type_name"), row.texts("field_names"), row.texts("field_types")))
            .toList();
    try {
      return UserTypes.resolve(keyspace.keyspace(), spellings);
    } catch (RequestException e) {
      omitAll(
          keyspace,
          Omission.Kind.TYPE,
          "type",
          "the keyspace's types cannot be read. " + e.getMessage());
      return Map.of();
    }
  }

  private TableDraft table(SchemaRow row, Map<String, UserType> types) {
    TableDraft draft = new TableDraft(row.keyspace(), row.table());
    new CqlColumnsReader(draft, types, ofTable("columns", row), ofTable("indexes", row))
        .layOut(row.texts("flags"), ofTable("dropped_columns", row));
    TableBuilder table = draft.table().id(row.uuid("id"));
    copyCommonSettings(row, table);
    Caching.set(table, row.textMap("caching"));
    copyCompaction(row.textMap("compaction"), table);
    copyCompression(row.textMap("compression"), table);
    return draft;
  }

  private static void copyCompaction(Map<String, String> options, TableBuilder table) {
    table.option(TableOption.COMPACTION_STRATEGY, options.remove("class"));
    table.option(TableOption.MIN_COMPACTION_THRESHOLD, options.remove("min_threshold"));
    table.option(TableOption.MAX_COMPACTION_THRESHOLD, options.remove("max_threshold"));
    table.mapOption(TableOption.COMPACTION_STRATEGY_OPTIONS, options);
  }

  private static void copyCompression(Map<String, String> options, TableBuilder table) {
    Map<String, String> renamed = new HashMap<>();
    if (!"false".equals(options.remove("enabled"))) {
      options.forEach(
          (name, value) ->
              renamed.put(
                  switch (name) {
                    case "class" -> "sstable_compression";
                    case "chunk_length_in_kb" -> "chunk_length_kb";
                    default -> name;
                  },
                  value));
    }
    table.mapOption(TableOption.COMPRESSION_OPTIONS, renamed);
  }
}
