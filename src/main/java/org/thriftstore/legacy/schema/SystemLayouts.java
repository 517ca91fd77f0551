package org.thriftstore.legacy.schema;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.schema.rows.TableDraft;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * The system tables that are read, which no schema describes before it has been read itself. Those
 * of Cassandra 3 list every column, since its commit log cannot be decoded otherwise. The older
 * ones need only their keys and collections.
 */
public final class SystemLayouts {
  private static final String SYSTEM = "system";
  private static final String TEXT_MAP = " frozen<map<text,text>>";
  private static final String TEXT_LIST = " frozen<list<text>>";
  private static final String SETTINGS =
      String.join(
          ", ",
          "bloom_filter_fp_chance double, caching" + TEXT_MAP + ", cdc boolean, comment",
          "compaction" + TEXT_MAP + ", compression" + TEXT_MAP + ", crc_check_chance double",
          "dclocal_read_repair_chance double, default_time_to_live int, gc_grace_seconds int",
          "extensions frozen<map<text,blob>>, id uuid, max_index_interval int",
          "memtable_flush_period_in_ms int, min_index_interval int, read_repair_chance double",
          "speculative_retry");
  private static final String MEMBER =
      "data_center, host_id uuid, rack, release_version, rpc_address inet, schema_version uuid,"
          + " tokens set<text>";

  static final Table LOCATION_INFO = compact("LocationInfo", 0).build();
  static final Table AVRO_SCHEMA = compact("Schema", 3).build();
  static final Table VERSIONS = compact("Versions", 7).build();
  static final Table PEERS = cql(SYSTEM, "peers", "", MEMBER + ", preferred_ip inet").build();
  static final Table COMPACTIONS =
      cql(SYSTEM, "compactions_in_progress", "", "inputs set<int>").build();
  public static final Table LOCAL =
      cql(
              SYSTEM,
              "local",
              "",
              MEMBER
                  + ", bootstrapped, broadcast_address inet, cluster_name, cql_version,"
                  + " gossip_generation int, listen_address inet, native_protocol_version,"
                  + " partitioner, thrift_version, truncated_at map<uuid,blob>")
          .build();

  /** The logged batches that may not have been applied: those of 1.2 to 2.2, and those of 3.x. */
  public static final ImmutableList<Table> BATCH_LOGS =
      ImmutableList.of(
          cql(SYSTEM, "batchlog", "", "data blob, version int, written_at timestamp").build(),
          cql(SYSTEM, "batches", "", "mutations list<blob>, version int").build());

  /** Those of 1.1 to 2.2. */
  static final ImmutableList<Table> SCHEMA_TABLES =
      ImmutableList.of(
          compact("schema_keyspaces", 8).build(),
          old("columnfamilies", "columnfamily_name", "dropped_columns map<text,bigint>")
              .option(TableOption.ID, "9")
              .build(),
          old("columns", "columnfamily_name, column_name", "").option(TableOption.ID, "10").build(),
          old("triggers", "columnfamily_name, trigger_name", "trigger_options map<text,text>")
              .build(),
          old("usertypes", "type_name", "field_names list<text>, field_types list<text>").build(),
          old(
                  "functions",
                  "function_name, signature" + TEXT_LIST,
                  "argument_names list<text>, argument_types list<text>")
              .build(),
          old("aggregates", "aggregate_name, signature" + TEXT_LIST, "argument_types list<text>")
              .build());

  static final ImmutableList<Table> SYSTEM_SCHEMA =
      ImmutableList.of(
          modern("keyspaces", "", "durable_writes boolean, replication" + TEXT_MAP),
          modern("tables", "table_name", SETTINGS + ", flags frozen<set<text>>"),
          modern(
              "columns",
              "table_name, column_name",
              "clustering_order, column_name_bytes blob, kind, position int, type"),
          modern(
              "dropped_columns", "table_name, column_name", "dropped_time timestamp, kind, type"),
          modern("triggers", "table_name, trigger_name", "options" + TEXT_MAP),
          modern("indexes", "table_name, index_name", "kind, options" + TEXT_MAP),
          modern("types", "type_name", "field_names" + TEXT_LIST + ", field_types" + TEXT_LIST),
          modern(
              "views",
              "view_name",
              SETTINGS
                  + ", base_table_id uuid, base_table_name, include_all_columns boolean,"
                  + " where_clause"),
          modern(
              "functions",
              "function_name, argument_types" + TEXT_LIST,
              "argument_names"
                  + TEXT_LIST
                  + ", body, language, return_type, called_on_null_input boolean"),
          modern(
              "aggregates",
              "aggregate_name, argument_types" + TEXT_LIST,
              "final_func, initcond, return_type, state_func, state_type"));

  /** Each has the id, and before 1.2 the number, by which a commit log names it. */
  public static final ImmutableList<Table> ALL =
      ImmutableList.<Table>builder()
          .add(LOCATION_INFO, AVRO_SCHEMA, VERSIONS, LOCAL, PEERS, COMPACTIONS)
          .addAll(SCHEMA_TABLES)
          .addAll(SYSTEM_SCHEMA)
          .build();

  private SystemLayouts() {}

  private static TableBuilder compact(String name, int number) {
    return new TableDraft(SYSTEM, name).table().option(TableOption.ID, Integer.toString(number));
  }

  private static TableBuilder old(String name, String clustering, String others) {
    return cql(SYSTEM, "schema_" + name, clustering, others);
  }

  private static Table modern(String name, String clustering, String others) {
    return cql("system_schema", name, clustering, others).build();
  }

  private static TableBuilder cql(String keyspace, String name, String clustering, String others) {
    List<DeclaredColumn> columns = columns(clustering, Role.CLUSTERING);
    List<DataType> prefix = List.copyOf(Lists.transform(columns, DeclaredColumn::type));
    Map<Bytes, FreezableType> multiCell = new HashMap<>();
    for (DeclaredColumn column : columns(others, Role.REGULAR)) {
      columns.add(column);
      if (column.type() instanceof FreezableType type && type.isMultiCell()) {
        multiCell.put(column.name(), type);
      }
    }
    return new TableDraft(keyspace, name)
        .table()
        .layout(Layout.CQL)
        .comparator(CompositeType.ofCqlTable(prefix, multiCell))
        .columns(columns);
  }

  /** Each is a name and a type, which is text if it is left out. */
  private static List<DeclaredColumn> columns(String declarations, Role role) {
    List<DeclaredColumn> columns = new ArrayList<>();
    for (String declaration : Splitter.on(", ").omitEmptyStrings().split(declarations)) {
      List<String> words = Splitter.on(' ').splitToList(declaration);
      DataType type = CqlTypes.parse(words.size() > 1 ? words.get(1) : "text", Map.of());
      int position = role == Role.CLUSTERING ? columns.size() : 0;
      columns.add(new DeclaredColumn(Bytes.utf8(words.get(0)), type, role, position, null));
    }
    return columns;
  }
}
