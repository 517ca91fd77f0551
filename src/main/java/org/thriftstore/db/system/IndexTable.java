package org.thriftstore.db.system;

import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** {@code system."IndexInfo"}, by which tools learn that an index is built. */
final class IndexTable {
  private IndexTable() {}

  /** As in Cassandra, its table_name is the keyspace, and its index_name is table.index. */
  static SystemTable definition() {
    return SystemTable.named("IndexInfo", "Built indexes")
        .key(Types.UTF8, "table_name")
        .clustering(Types.UTF8, "index_name")
        .onlyKeys()
        .filledBy(SchemaTables.eachTable(IndexTable::indexes));
  }

  private static void indexes(Table table, Rows rows) {
    for (DeclaredColumn column : table.columns()) {
      if (column.index() != null) {
        rows.add(table.keyspace(), table.name() + "." + column.index().name());
      }
    }
  }
}
