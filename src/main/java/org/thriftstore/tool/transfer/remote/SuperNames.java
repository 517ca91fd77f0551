package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.schema.RemoteCqlTable;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;

/**
 * Finds the names of super columns that are too large for a reply. No Thrift call gives a super
 * column's name without all of its subcolumns, but CQL does.
 */
record SuperNames(Remote server, RemoteTable family) {
  /** The row's next super column after that name, or its first if the name is empty. */
  @Nullable Bytes after(Bytes key, Bytes name) {
    List<Column> next = server.retrying(family.keyspace(), client -> select(client, key, name));
    return next.isEmpty() ? null : next.get(0).value();
  }

  private List<Column> select(ThriftClient client, Bytes key, Bytes name) {
    TableTypes types = TableTypes.of(family);
    String table = RemoteCqlTable.qualifiedName(family.definition());
    List<Bytes> values =
        new ArrayList<>(
            types.key() instanceof CompositeType ? Composites.split(key) : List.of(key));
    // A row starts with the key's columns and then the super column's name, whatever their names.
    List<String> columns =
        firstRow(client, "SELECT * FROM " + table, List.of()).stream()
            .map(column -> RemoteCqlTable.quoteName(column.name().toUtf8()))
            .toList();
    if (columns.isEmpty()) {
      return List.of();
    }
    String superName = columns.get(values.size());
    List<String> conditions = new ArrayList<>();
    columns.subList(0, values.size()).forEach(column -> conditions.add(column + " = ?"));
    if (!name.isEmpty()) {
      conditions.add(superName + (types.name() instanceof ReversedType ? " < ?" : " > ?"));
      values.add(name);
    }
    return firstRow(
        client,
        "SELECT %s FROM %s WHERE %s".formatted(superName, table, String.join(" AND ", conditions)),
        values);
  }

  private List<Column> firstRow(ThriftClient client, String query, List<Bytes> values) {
    Bytes text = Bytes.utf8(query + " LIMIT 1");
    int id = client.call(new ModernCall.PrepareCql3Query(text, Compression.NONE)).itemId();
    List<CqlRow> rows =
        requireNonNullElse(
            client.call(new ModernCall.ExecutePreparedCql3Query(id, values, server.level())).rows(),
            List.of());
    return rows.isEmpty() ? List.of() : rows.get(0).columns();
  }
}
