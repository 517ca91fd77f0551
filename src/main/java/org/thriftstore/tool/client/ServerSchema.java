package org.thriftstore.tool.client;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.Omission;
import org.thriftstore.model.schema.rows.SchemaRow;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.modern.KsDefs;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/** Learns a keyspace from describe_keyspace, and from the schema tables what Thrift hides. */
public final class ServerSchema {
  private static final Pattern NEEDED =
      Pattern.compile(".*(keyspaces|columnfamilies|tables|[._]columns)");

  private ServerSchema() {}

  /** Gives that one keyspace. */
  public static FoundSchema read(ThriftClient client, KsDef described) {
    String name = described.name();
    FoundSchema found = FoundSchema.fromSchemaTables(it -> select(client, "system." + it, name));
    boolean hasSchemaTables = found.keyspaces().containsKey(name);
    if (!hasSchemaTables) {
      found = FoundSchema.fromSystemSchema(it -> select(client, "system_schema." + it, name));
    }
    Keyspace keyspace = KsDefs.settingsOf(described, null);
    Keyspace listed = found.keyspaces().getOrDefault(name, keyspace);
    Map<String, Table> tables = new HashMap<>(listed.tables());
    tables.replaceAll((unused, table) -> withMultiCellTypes(table));
    List<Omission> omissions = new ArrayList<>(found.omissions());
    for (CfDef definition : described.cfDefs()) {
      Table twin = tables.get(definition.name());
      // Cassandra 3's own columns show in its CfDefs, and Cassandra 2's rows only spell the names.
      if (twin != null && (twin.layout() == Layout.CQL || !hasSchemaTables)) {
        continue;
      }
      omissions.removeIf(it -> isAnsweredBy(definition, it));
      try {
        tables.put(definition.name(), withCqlNames(CfDefs.toTable(definition), twin));
      } catch (RequestException e) {
        tables.remove(definition.name());
        omissions.add(
            new Omission(
                Omission.Kind.TABLE, name, definition.name(), String.valueOf(e.getMessage())));
      }
    }
    return new FoundSchema(
        Map.of(name, keyspace.withTables(tables).withTypes(listed.types())), omissions);
  }

  /** A user type's class name does not say that it is not frozen, but the comparator does. */
  public static Table withMultiCellTypes(Table table) {
    List<DataType> parts = table.comparator().components();
    if (table.layout() != Layout.CQL
        || !(parts.get(parts.size() - 1) instanceof ColumnToCollectionType multiCell)) {
      return table;
    }
    List<DeclaredColumn> columns = new ArrayList<>(table.columns());
    columns.replaceAll(
        it ->
            it.type() instanceof UserType type
                    && multiCell.columns().get(it.name()) instanceof UserType
                ? new DeclaredColumn(
                    it.name(), type.multiCell(), it.role(), it.position(), it.index())
                : it);
    return table.withColumns(columns);
  }

  /** A CfDef keeps the names of classes that are not known here. */
  private static boolean isAnsweredBy(CfDef definition, Omission omission) {
    return omission
        .name()
        .equals(
            omission.kind() == Omission.Kind.TABLE
                ? definition.name()
                : definition.name() + ".validators");
  }

  private static Table withCqlNames(Table table, @Nullable Table twin) {
    if (twin == null) {
      return table;
    }
    List<DeclaredColumn> columns = new ArrayList<>(twin.columns());
    columns.removeIf(column -> column.role() == Role.REGULAR);
    columns.addAll(table.columns(Role.REGULAR));
    return table.withColumns(columns).withThriftLayout();
  }

  /** Gives no rows if the server is too old for CQL3, or has no such table. */
  private static List<SchemaRow> select(ThriftClient client, String table, String keyspace) {
    String query =
        "SELECT * FROM %s WHERE keyspace_name = %s LIMIT %d"
            .formatted(table, CqlNames.literal(keyspace), Integer.MAX_VALUE - 1);
    try {
      List<CqlRow> rows =
          client
              .call(
                  new ModernCall.ExecuteCql3Query(
                      Bytes.utf8(query), Compression.NONE, ConsistencyLevel.ONE))
              .rows();
      return requireNonNullElse(rows, List.<CqlRow>of()).stream().map(ServerSchema::toRow).toList();
    } catch (ThriftException e) {
      // Cassandra lets every user read only the tables that drivers need.
      boolean isAbsent =
          e.fault() == Fault.INVALID_REQUEST
              && (!NEEDED.matcher(table).matches()
                  || e.why().contains("unconfigured")
                  || e.why().contains("does not exist"));
      if (isAbsent || e.why().startsWith("Invalid method name")) {
        return List.of();
      }
      throw e;
    }
  }

  private static SchemaRow toRow(CqlRow row) {
    Map<String, Bytes> values = new HashMap<>();
    for (Column column : row.columns()) {
      if (column.value() != null) {
        values.put(column.name().toUtf8(), column.value());
      }
    }
    return new SchemaRow(values);
  }
}
