package org.thriftstore.db.system;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.thriftstore.db.ClientTraits;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * The schema tables of Cassandra 2.2, with the columns of 1.2 to 2.1 that older tools still ask
 * for. They list the keyspaces that the session may see.
 */
final class SchemaTables {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final String TABLE_NAME = "columnfamily_name";
  private static final String REPLICATION_FACTOR = "replication_factor";
  private static final String SIMPLE_STRATEGY = "org.apache.cassandra.locator.SimpleStrategy";

  /** A driver gives up its token map on meeting any other, such as RackUnawareStrategy. */
  private static final ImmutableSet<String> STRATEGIES_OF_DRIVERS =
      ImmutableSet.of(
          SIMPLE_STRATEGY,
          "org.apache.cassandra.locator.NetworkTopologyStrategy",
          "org.apache.cassandra.locator.LocalStrategy");

  private SchemaTables() {}

  static List<SystemTable> all() {
    DataType texts = new ListType(Types.UTF8);
    return List.of(
        byKeyspace("schema_keyspaces", "Keyspaces")
            .columns(Types.BOOLEAN, "durable_writes")
            .columns(Types.UTF8, "strategy_class", "strategy_options")
            .flat()
            .filledBy(SchemaTables::keyspaces),
        byKeyspace("schema_columnfamilies", "Tables")
            .clustering(Types.UTF8, TABLE_NAME)
            .columns(Types.UUID, "cf_id")
            .columns(Types.BOOLEAN, "is_dense", "replicate_on_write", "populate_io_cache_on_flush")
            .columns(Types.UTF8, "type", "comparator", "subcomparator")
            .columns(Types.UTF8, "key_validator", "default_validator")
            .columns(Types.UTF8, "key_aliases", "column_aliases", "value_alias")
            .columns(Types.UTF8, "comment", "caching", "speculative_retry")
            .columns(Types.UTF8, "compaction_strategy_class", "compaction_strategy_options")
            .columns(Types.UTF8, "compression_parameters")
            .columns(Types.INT32, "default_time_to_live", "gc_grace_seconds")
            .columns(Types.INT32, "min_compaction_threshold", "max_compaction_threshold")
            .columns(Types.INT32, "min_index_interval", "max_index_interval", "index_interval")
            .columns(Types.INT32, "memtable_flush_period_in_ms")
            .columns(Types.DOUBLE, "read_repair_chance", "local_read_repair_chance")
            .columns(Types.DOUBLE, "bloom_filter_fp_chance")
            .columns(new MapType(Types.UTF8, Types.LONG), "dropped_columns")
            .filledBy(eachTableFor(SchemaTables::table)),
        byKeyspace("schema_columns", "Columns")
            .clustering(Types.UTF8, TABLE_NAME, "column_name")
            .columns(Types.INT32, "component_index")
            .columns(Types.UTF8, "type", "validator", "index_name", "index_type", "index_options")
            .filledBy(eachTableFor(SchemaTables::columns)),
        byKeyspace("schema_triggers", "Triggers, which are recorded and never run")
            .clustering(Types.UTF8, TABLE_NAME, "trigger_name")
            .columns(new MapType(Types.UTF8, Types.UTF8), "trigger_options")
            .filledBy(eachTable(SchemaTables::triggers)),
        byKeyspace("schema_usertypes", "User types")
            .clustering(Types.UTF8, "type_name")
            .columns(texts, "field_names", "field_types")
            .filledBy(SchemaTables::userTypes),
        byKeyspace("schema_functions", "Always empty: user functions are not supported")
            .clustering(Types.UTF8, "function_name")
            .columns(texts, "signature", "argument_names", "argument_types")
            .columns(Types.UTF8, "body", "language", "return_type")
            .columns(Types.BOOLEAN, "called_on_null_input")
            .empty(),
        byKeyspace("schema_aggregates", "Always empty: user aggregates are not supported")
            .clustering(Types.UTF8, "aggregate_name")
            .columns(texts, "signature", "argument_types")
            .columns(Types.UTF8, "final_func", "return_type", "state_func", "state_type")
            .columns(Types.BYTES, "initcond")
            .empty());
  }

  private static SystemTable.Builder byKeyspace(String name, String comment) {
    return SystemTable.named(name, comment).key(Types.UTF8, "keyspace_name");
  }

  static BiConsumer<Session, Rows> eachTable(BiConsumer<Table, Rows> describe) {
    return eachTableFor((client, table, rows) -> describe.accept(table, rows));
  }

  private interface TableDescription {
    void add(ClientTraits client, Table table, Rows rows);
  }

  private static BiConsumer<Session, Rows> eachTableFor(TableDescription description) {
    return (session, rows) -> {
      for (Keyspace keyspace : keyspacesOf(session)) {
        keyspace.tables().values().forEach(table -> description.add(session.client(), table, rows));
      }
    };
  }

  private static List<Keyspace> keyspacesOf(Session session) {
    List<Keyspace> keyspaces = new ArrayList<>(session.visibleKeyspaces());
    if (session.database().isVirtual(Database.TRACES_KEYSPACE)) {
      keyspaces.add(requireNonNull(session.describe(Database.TRACES_KEYSPACE)));
    }
    // cqlsh prints the answer to a LIST statement only if it finds this keyspace, even an empty
    // one.
    session
        .database()
        .access()
        .keyspaceOfUsers()
        .filter(name -> keyspaces.stream().noneMatch(it -> it.name().equals(name)))
        .map(
            name ->
                new Keyspace(
                    name, SIMPLE_STRATEGY, Map.of(REPLICATION_FACTOR, "1"), true, Map.of()))
        .ifPresent(keyspaces::add);
    return keyspaces;
  }

  private static void userTypes(Session session, Rows rows) {
    for (Keyspace keyspace : session.visibleKeyspaces()) {
      for (UserType type : keyspace.types().values()) {
        rows.add(keyspace.name(), type.name())
            .setList("field_names", type.fieldNames())
            .setList("field_types", Lists.transform(type.fieldTypes(), session.client()::nameOf));
      }
    }
  }

  private static void keyspaces(Session session, Rows rows) {
    for (Keyspace keyspace : keyspacesOf(session)) {
      String strategy = keyspace.strategyClass();
      Map<String, String> options = keyspace.strategyOptions();
      if (!STRATEGIES_OF_DRIVERS.contains(strategy)) {
        strategy = SIMPLE_STRATEGY;
        options = Map.of(REPLICATION_FACTOR, options.getOrDefault(REPLICATION_FACTOR, "1"));
      }
      rows.add(keyspace.name())
          .set("durable_writes", keyspace.durableWrites())
          .set("strategy_class", strategy)
          .set("strategy_options", JSON.toJson(options));
    }
  }

  private static void table(ClientTraits client, Table table, Rows rows) {
    CqlView view = new CqlView(table);
    List<DataType> nameParts = table.comparator().components();
    CqlColumn value = view.compactValue();
    Rows.Row row =
        rows.add(table.keyspace(), table.name())
            .set("cf_id", table.id())
            .set("type", table.isSuper() ? "Super" : "Standard")
            .set("is_dense", view.isDense())
            .set("comparator", client.nameOf(table.thriftComparators().get(0)))
            .set("subcomparator", table.isSuper() ? client.nameOf(nameParts.get(1)) : null)
            .set("key_validator", client.nameOf(table.keyType()))
            .set("default_validator", client.nameOf(table.defaultValueType()))
            .set("key_aliases", names(view.partitionKey()))
            .set("column_aliases", names(view.clustering()))
            .set("value_alias", value == null ? null : value.name())
            .set("default_time_to_live", table.defaultTtlSeconds())
            .set("gc_grace_seconds", table.gcGraceSeconds())
            .set(
                "caching",
                client.isBuiltBefore20() ? table.option(TableOption.CACHING) : caching(table))
            .set("compaction_strategy_class", table.option(TableOption.COMPACTION_STRATEGY))
            .set("compression_parameters", table.option(TableOption.COMPRESSION_OPTIONS))
            .set("local_read_repair_chance", table.option(TableOption.DCLOCAL_READ_REPAIR_CHANCE));
    for (TableOption sameName :
        List.of(
            TableOption.COMMENT,
            TableOption.BLOOM_FILTER_FP_CHANCE,
            TableOption.COMPACTION_STRATEGY_OPTIONS,
            TableOption.MIN_COMPACTION_THRESHOLD,
            TableOption.MAX_COMPACTION_THRESHOLD,
            TableOption.MIN_INDEX_INTERVAL,
            TableOption.MAX_INDEX_INTERVAL,
            TableOption.MEMTABLE_FLUSH_PERIOD_IN_MS,
            TableOption.READ_REPAIR_CHANCE,
            TableOption.SPECULATIVE_RETRY)) {
      row.set(sameName.key(), table.option(sameName));
    }
    // Later clients would print these as options of the table.
    if (client.isBuiltBefore20()) {
      row.set("replicate_on_write", true)
          .set("populate_io_cache_on_flush", false)
          .set("index_interval", table.option(TableOption.MIN_INDEX_INTERVAL));
    }
    table
        .droppedColumns()
        .forEach((name, timestamp) -> row.addToMap("dropped_columns", name.toUtf8(), timestamp));
  }

  private static String names(List<CqlColumn> columns) {
    return JSON.toJson(columns.stream().map(CqlColumn::name).toList());
  }

  private static String caching(Table table) {
    String caching = table.option(TableOption.CACHING);
    boolean keys = "ALL".equals(caching) || "KEYS_ONLY".equals(caching);
    boolean rows = "ALL".equals(caching) || "ROWS_ONLY".equals(caching);
    return String.format(
        "{\"keys\":\"%s\", \"rows_per_partition\":%s}",
        keys ? "ALL" : "NONE",
        JSON.toJson(rows ? table.option(TableOption.CELLS_PER_ROW_TO_CACHE) : "NONE"));
  }

  private static void columns(ClientTraits client, Table table, Rows rows) {
    CqlView view = new CqlView(table);
    for (CqlColumn column : view.columns()) {
      // Thrift can declare a column called "key", which the row key then hides from CQL.
      if (!column.equals(view.column(column.name()))) {
        continue;
      }
      Rows.Row row =
          rows.add(table.keyspace(), table.name(), column.name())
              .set("type", kind(column.role()))
              .set("validator", client.nameOf(column.type()))
              .set("component_index", view.componentIndex(column));
      IndexDefinition index = column.index();
      if (index == null) {
        row.set("index_options", "null");
      } else {
        row.set("index_name", index.name())
            .set("index_type", index.kind())
            .set("index_options", JSON.toJson(index.options()));
      }
    }
  }

  private static String kind(Role role) {
    return switch (role) {
      case PARTITION_KEY -> "partition_key";
      case CLUSTERING -> "clustering_key";
      case REGULAR -> "regular";
      case STATIC -> "static";
      case COMPACT_VALUE -> "compact_value";
    };
  }

  private static void triggers(Table table, Rows rows) {
    for (Map.Entry<String, String> trigger : table.mapOption(TableOption.TRIGGERS).entrySet()) {
      Rows.Row row = rows.add(table.keyspace(), table.name(), trigger.getKey());
      CatalogCodec.textMap(JsonParser.parseString(trigger.getValue()))
          .forEach((name, value) -> row.addToMap("trigger_options", name, value));
    }
  }
}
