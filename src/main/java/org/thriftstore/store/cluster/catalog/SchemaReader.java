package org.thriftstore.store.cluster.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.uuid.Uuids;
import com.google.common.base.Ascii;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.SchemaRow;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.mapping.ClusterTypes;
import org.thriftstore.store.cluster.mapping.SystemSchemaRows;

/** Reads what one node says about itself and the schema. */
public record SchemaReader(ClusterConnection connection, Node node) {
  /** Short, as every request waits for the version, and another node can tell it too. */
  private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(2);

  /** The node's version of the schema, and its time. */
  record State(UUID version, long timeMicros) {}

  State state() {
    Row row = local("schema_version, now()");
    long millis = Uuids.unixTimestamp(requireNonNull(row.getUuid(1)));
    return new State(requireNonNull(row.getUuid(0)), TimeUnit.MILLISECONDS.toMicros(millis));
  }

  public String partitioner() {
    return text(local("partitioner"), "partitioner");
  }

  /**
   * The version is read first, so a change in the meantime shows at the next look. Tables are read
   * before their columns, so one that is being made or dropped has either all of them or none.
   *
   * @param configured the configuration file's keyspaces, which may tell a table's comparator
   */
  public ClusterSchema read(Catalog configured) {
    UUID version = state().version();
    List<Row> tableRows = rows("tables");
    List<Row> columnRows = rows("columns");
    List<Row> indexRows = rows("indexes");
    ListMultimap<String, Row> columns = Multimaps.index(columnRows, SchemaReader::tableOf);
    ListMultimap<String, Row> indexes = Multimaps.index(indexRows, SchemaReader::tableOf);
    Map<String, Keyspace> keyspaces =
        keyspaces(
            Map.of(
                "keyspaces", rows("keyspaces"),
                "types", rows("types"),
                "tables", tableRows,
                "columns", columnRows,
                "indexes", indexRows));
    List<SystemSchemaRows> tables = new ArrayList<>();
    for (Row table : tableRows) {
      Keyspace keyspace = keyspaces.get(text(table, "keyspace_name"));
      if (keyspace == null || !columns.containsKey(tableOf(table))) {
        continue;
      }
      tables.add(
          new SystemSchemaRows(
              requireNonNull(table.getUuid("id")),
              text(table, "keyspace_name"),
              text(table, "table_name"),
              requireNonNull(table.getSet("flags", String.class)),
              text(table, "comment"),
              table.getInt("gc_grace_seconds"),
              table.getInt("default_time_to_live"),
              columns.get(tableOf(table)).stream().map(row -> column(row, keyspace)).toList(),
              indexNames(indexes.get(tableOf(table)))));
    }
    return ClusterSchema.of(version, keyspaces.values(), tables, configured);
  }

  private Row local(String column) {
    String query = "SELECT " + column + " FROM system.local WHERE key = 'local'";
    return requireNonNull(connection.execute(statement(query).setTimeout(VERSION_TIMEOUT)).one());
  }

  private List<Row> rows(String schemaTable) {
    SimpleStatement statement = statement("SELECT * FROM system_schema." + schemaTable);
    PageSizes sizes = PageSizes.ofSmallRows();
    return new PagedRows(
            connection,
            statement,
            sizes,
            sizes.firstPageRows(Integer.MAX_VALUE),
            connection.nowSeconds())
        .toList().stream()
            .filter(row -> !ClusterSchema.belongsToCluster(text(row, "keyspace_name")))
            .toList();
  }

  private SimpleStatement statement(String query) {
    return SimpleStatement.newInstance(query).setNode(node);
  }

  /** With their user types, and their tables as CQL sees them. */
  private static Map<String, Keyspace> keyspaces(Map<String, List<Row>> schemaTables) {
    return FoundSchema.fromSystemSchema(
            name ->
                schemaTables.getOrDefault(name, List.of()).stream()
                    .map(SchemaReader::values)
                    .toList())
        .keyspaces();
  }

  private static SchemaRow values(Row row) {
    Map<String, Bytes> values = new HashMap<>();
    for (int i = 0; i < row.size(); i++) {
      Bytes value = PagedRows.field(row, i);
      if (value != null) {
        values.put(row.getColumnDefinitions().get(i).getName().asInternal(), value);
      }
    }
    return new SchemaRow(values);
  }

  private static SystemSchemaRows.StoredColumn column(Row row, Keyspace keyspace) {
    return new SystemSchemaRows.StoredColumn(
        text(row, "column_name"),
        Bytes.copyOf(requireNonNull(row.getByteBuffer("column_name_bytes"))),
        SystemSchemaRows.Kind.valueOf(Ascii.toUpperCase(text(row, "kind"))),
        row.getInt("position"),
        text(row, "type"),
        ClusterTypes.parse(text(row, "type"), keyspace.types()),
        text(row, "clustering_order").equals("desc"));
  }

  /** Custom indexes are left out, as there is no telling what they match; SAI's is known. */
  private static Map<String, String> indexNames(List<Row> indexes) {
    Map<String, String> names = new HashMap<>();
    for (Row index : indexes) {
      Map<String, String> options = map(index, "options");
      String implementation = options.getOrDefault("class_name", "sai");
      if (implementation.matches("(?i)sai|.*StorageAttachedIndex")) {
        names.put(CqlText.unquoted(options.getOrDefault("target", "")), text(index, "index_name"));
      }
    }
    return names;
  }

  private static String tableOf(Row row) {
    return text(row, "keyspace_name") + "." + text(row, "table_name");
  }

  private static String text(Row row, String column) {
    return requireNonNullElse(row.getString(column), "");
  }

  private static Map<String, String> map(Row row, String column) {
    return requireNonNull(row.getMap(column, String.class, String.class));
  }
}
