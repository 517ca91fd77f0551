package org.thriftstore.tool.transfer.remote;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.CqlDefinitions;

/**
 * Finds the names of super columns that are too large for a reply. No Thrift call gives a super
 * column's name without all of its subcolumns, but CQL does.
 */
record SuperNames(Remote server, Table table) {
  /** The row's next super column after that name, or its first if the name is empty. */
  @Nullable Bytes after(Bytes key, Bytes name) {
    CqlView view = new CqlView(table);
    CqlColumn superName = view.clustering().get(0);
    String selected = CqlNames.quoted(superName.name());
    List<Bytes> values =
        new ArrayList<>(view.hasCompositeKey() ? Composites.split(key) : List.of(key));
    List<String> conditions = new ArrayList<>();
    view.partitionKey().forEach(column -> conditions.add(CqlNames.quoted(column.name()) + " = ?"));
    if (!name.isEmpty()) {
      conditions.add(selected + (superName.type() instanceof ReversedType ? " < ?" : " > ?"));
      values.add(name);
    }
    String query =
        "SELECT %s FROM %s WHERE %s LIMIT 1"
            .formatted(selected, CqlDefinitions.nameOf(table), String.join(" AND ", conditions));
    List<CqlRow> rows = server.select(table.keyspace(), query, values);
    return rows.isEmpty() ? null : rows.get(0).columns().get(0).value();
  }
}
