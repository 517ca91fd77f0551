package org.thriftstore.tool.client.schema;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.schema.RemoteColumn.IndexTarget;

/**
 * A keyspace's families, with what the system tables add to describe_keyspace.
 *
 * @param families by name
 * @param unreadable the CQL tables of Cassandra 3, whose cells Thrift does not show faithfully
 */
public record SystemSchema(List<RemoteTable> families, List<String> unreadable) {
  /** Whether the keyspace is one that a server keeps for itself. */
  public static boolean isSystem(String keyspace) {
    return keyspace.matches("system(_auth|_traces|_distributed|_schema)?");
  }

  public static SystemSchema read(ThriftClient client, KsDef keyspace) {
    Map<String, RemoteTable> families = new TreeMap<>();
    keyspace.cfDefs().forEach(it -> families.put(it.name(), new RemoteTable(it, null)));
    List<Row> tables = select(client, "system.schema_columnfamilies", keyspace);
    if (tables.isEmpty()) {
      return readAsInCassandra3(client, keyspace, families);
    }
    Map<String, List<Row>> columns =
        select(client, "system.schema_columns", keyspace).stream()
            .collect(groupingBy(Row::tableName));
    for (Row table : tables) {
      List<RemoteColumn> all = columnsOf(table, columns.getOrDefault(table.tableName(), List.of()));
      RemoteTable shown = families.get(table.tableName());
      families.put(
          table.tableName(),
          shown == null
              ? new RemoteTable(definitionOf(keyspace, table), new RemoteCqlTable(false, all))
              : new RemoteTable(shown.definition(), cqlSideOf(shown, all)));
    }
    return new SystemSchema(List.copyOf(families.values()), List.of());
  }

  private static SystemSchema readAsInCassandra3(
      ThriftClient client, KsDef keyspace, Map<String, RemoteTable> families) {
    List<String> unreadable = new ArrayList<>();
    select(client, "system_schema.columns", keyspace).stream()
        .sorted(Comparator.comparingInt(row -> row.number("position")))
        .collect(groupingBy(row -> row.text("table_name"), TreeMap::new, toList()))
        .forEach(
            (name, rows) -> {
              RemoteTable shown = families.get(name);
              if (shown == null) {
                unreadable.add(name);
              } else if (shown.isSuper()) {
                families.put(name, withoutInternalColumns(shown, rows));
              } else if (shown.declaredColumns().isEmpty()) {
                RemoteCqlTable cql = cqlSideOf(shown, denseColumnsOf(shown, rows));
                families.put(name, new RemoteTable(shown.definition(), cql));
              }
            });
    return new SystemSchema(List.copyOf(families.values()), unreadable);
  }

  /**
   * Cassandra 3 lists the nameless map that holds subcolumns as a declared column. Where none was
   * declared, it also lists the value that goes with a second clustering column.
   */
  private static RemoteTable withoutInternalColumns(RemoteTable shown, List<Row> rows) {
    boolean declaresAny = namesOf("clustering", rows).length < 2;
    List<ColumnDef> declared =
        shown.declaredColumns().stream().filter(it -> declaresAny && !it.name().isEmpty()).toList();
    return new RemoteTable(shown.definition().with("column_metadata", declared), null);
  }

  /** Cassandra 3 spells types as CQL does, so only the names are taken from its rows. */
  private static List<RemoteColumn> denseColumnsOf(RemoteTable shown, List<Row> rows) {
    TableTypes types = TableTypes.of(shown);
    List<RemoteColumn> columns = new ArrayList<>();
    addNamed(namesOf("partition_key", rows), types.key(), Role.PARTITION_KEY, columns);
    addNamed(namesOf("clustering", rows), types.name(), Role.CLUSTERING, columns);
    addNamed(namesOf("regular", rows), types.defaultValue(), Role.COMPACT_VALUE, columns);
    return columns;
  }

  private static String[] namesOf(String kind, List<Row> rows) {
    return rows.stream()
        .filter(row -> row.text("kind").equals(kind) && !row.text("type").equals("empty"))
        .map(row -> row.text("column_name"))
        .toArray(String[]::new);
  }

  /** What CQL adds to a family that describe_keyspace shows, or null if its CfDef says all. */
  private static @Nullable RemoteCqlTable cqlSideOf(RemoteTable shown, List<RemoteColumn> columns) {
    RemoteCqlTable compact = new RemoteCqlTable(true, columns);
    TableTypes types = TableTypes.of(shown);
    List<DataType> nameParts = types.name().components();
    int keyParts = types.key().components().size();
    int clustering = compact.columns(Role.CLUSTERING).size();
    if (shown.isSuper() || compact.columns(Role.PARTITION_KEY).size() != keyParts) {
      return null;
    }
    if (!shown.declaredColumns().isEmpty()) {
      boolean fitsCql = types.name().equals(Types.UTF8) && keyParts > 1;
      return fitsCql && hasOwnNames(compact) ? compact : null;
    }
    boolean hasValue = !compact.columns(Role.COMPACT_VALUE).isEmpty();
    // A table whose columns are all in its primary key is shown, though it is not compact.
    if (!hasValue
        && types.name() instanceof CompositeType
        && clustering == nameParts.size() - 1
        && nameParts.get(clustering).equals(Types.UTF8)) {
      return new RemoteCqlTable(false, columns);
    }
    return clustering == nameParts.size() && (!hasValue || hasOwnNames(compact)) ? compact : null;
  }

  /** A CfDef has a field for the name of a plain key, but for no other of these names. */
  private static boolean hasOwnNames(RemoteCqlTable table) {
    boolean compositeKey = table.columns(Role.PARTITION_KEY).size() > 1;
    return table.columns().stream()
        .filter(it -> it.role() != Role.REGULAR)
        .filter(it -> it.role() != Role.PARTITION_KEY || compositeKey)
        .anyMatch(it -> !it.name().matches("key\\d*|column\\d+|value"));
  }

  private static CfDef definitionOf(KsDef keyspace, Row table) {
    return CfDef.of(keyspace.name(), table.tableName())
        .with("comparator_type", table.text("comparator"))
        .with("key_validation_class", table.text("key_validator"))
        .with("default_validation_class", table.text("default_validator"))
        .with("comment", table.text("comment"))
        .with("gc_grace_seconds", table.number("gc_grace_seconds"))
        .with("default_time_to_live", table.number("default_time_to_live"));
  }

  private static List<RemoteColumn> columnsOf(Row table, List<Row> rows) {
    List<RemoteColumn> columns = new ArrayList<>();
    rows.stream()
        .sorted(Comparator.comparingInt(row -> row.number("component_index")))
        .filter(row -> !row.text("column_name").isEmpty())
        .forEach(row -> columns.add(columnOf(row)));
    if (columns.stream().noneMatch(column -> column.role() == Role.PARTITION_KEY)) {
      // Cassandra 1.2 keeps these names in the table's own row.
      addAliases(table, "key_aliases", "key_validator", Role.PARTITION_KEY, columns);
      addAliases(table, "column_aliases", "comparator", Role.CLUSTERING, columns);
      String value = table.text("value_alias");
      if (!value.isEmpty()) {
        columns.add(
            new RemoteColumn(
                value, table.text("default_validator"), Role.COMPACT_VALUE, null, null));
      }
    }
    columns.sort(Comparator.comparing(RemoteColumn::role));
    return columns;
  }

  private static void addAliases(
      Row table, String namesField, String typeField, Role role, List<RemoteColumn> columns) {
    String[] names = new Gson().fromJson(table.text(namesField), String[].class);
    if (names != null) {
      addNamed(names, TableTypes.orBytes(table.text(typeField)), role, columns);
    }
  }

  /** Adds a column for each component of the type that has a name. */
  private static void addNamed(
      String[] names, DataType type, Role role, List<RemoteColumn> columns) {
    List<DataType> types = role == Role.COMPACT_VALUE ? List.of(type) : type.components();
    for (int i = 0; i < Math.min(names.length, types.size()); i++) {
      if (names[i] != null) {
        columns.add(new RemoteColumn(names[i], types.get(i).className(), role, null, null));
      }
    }
  }

  private static RemoteColumn columnOf(Row row) {
    String kind = row.text("type").toUpperCase(Locale.ROOT);
    Role role =
        switch (kind) {
          case "" -> Role.REGULAR;
          case "CLUSTERING_KEY" -> Role.CLUSTERING;
          default -> Role.valueOf(kind);
        };
    String indexType = row.text("index_type");
    IndexTarget target = null;
    if (indexType.equals("CUSTOM")) {
      target = IndexTarget.CUSTOM;
    } else if (row.text("index_options").contains("index_keys")) {
      target = IndexTarget.KEYS;
    }
    return new RemoteColumn(
        row.text("column_name"),
        row.text("validator"),
        role,
        indexType.isEmpty() ? null : row.text("index_name"),
        target);
  }

  /** Gives no rows if the server is too old for CQL3, or keeps its schema in other tables. */
  private static List<Row> select(ThriftClient client, String table, KsDef keyspace) {
    String query =
        "SELECT * FROM %s WHERE keyspace_name = %s LIMIT %d"
            .formatted(table, RemoteCqlTable.quoteText(keyspace.name()), Integer.MAX_VALUE - 1);
    try {
      List<CqlRow> rows =
          client
              .call(
                  new ModernCall.ExecuteCql3Query(
                      Bytes.utf8(query), Compression.NONE, ConsistencyLevel.ONE))
              .rows();
      return requireNonNullElse(rows, List.<CqlRow>of()).stream().map(Row::of).toList();
    } catch (ThriftException e) {
      if (e.fault() == Fault.APPLICATION
          ? e.why().startsWith("Invalid method name")
          : e.why().contains("unconfigured") || e.why().contains("does not exist")) {
        return List.of();
      }
      throw e;
    }
  }

  private record Row(Map<String, @Nullable Bytes> values) {
    static Row of(CqlRow row) {
      Map<String, @Nullable Bytes> values = new HashMap<>();
      for (Column column : row.columns()) {
        values.put(column.name().toUtf8(), column.value());
      }
      return new Row(values);
    }

    String tableName() {
      return text("columnfamily_name");
    }

    String text(String column) {
      return requireNonNullElse(values.get(column), Bytes.EMPTY).toUtf8();
    }

    int number(String column) {
      Bytes value = values.get(column);
      return value == null || value.isEmpty() ? 0 : value.intAt(0);
    }
  }
}
