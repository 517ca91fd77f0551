package org.thriftstore.protocol.thrift.modern;

import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.db.ClientTraits;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;

/** How Cassandra describes a marker over Thrift. */
final class MarkerText {
  private MarkerText() {}

  static String name(ColumnSpec marker, ClientTraits client) {
    String nameAndType = "name=" + marker.name() + ", type=" + client.nameOf(marker.type());
    ColumnSpec.Declared declared = marker.declared();
    if (declared == null) {
      return "ColumnSpecification{" + nameAndType + "}";
    }
    DeclaredColumn.Role role = declared.definition().role();
    IndexDefinition index = declared.definition().index();
    return "ColumnDefinition{%s, kind=%s, componentIndex=%s, indexName=%s, indexType=%s}"
        .formatted(
            nameAndType,
            role == DeclaredColumn.Role.CLUSTERING ? "CLUSTERING_COLUMN" : role,
            declared.componentIndex(),
            index == null ? null : index.name(),
            index == null ? null : index.kind());
  }
}
