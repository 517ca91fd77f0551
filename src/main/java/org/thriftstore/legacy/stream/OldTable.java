package org.thriftstore.legacy.stream;

import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;

/**
 * What the readers and the merge must know of a table.
 *
 * @param release of the node, which decides what deleting a counter does
 * @param droppedTypes the last type of each dropped column, as {@code
 *     system_schema.dropped_columns} spells it in CQL. Only a 3.x commit log needs them.
 */
public record OldTable(
    Table table, Partitioner partitioner, ReleaseLine release, Map<Bytes, String> droppedTypes) {

  public OldTable(Table table, Partitioner partitioner, ReleaseLine release) {
    this(table, partitioner, release, Map.of());
  }

  /** Whether it is one of Cassandra's own, of which only the columns needed may be declared. */
  public boolean isSystem() {
    return table.keyspace().equals("system") || table.keyspace().startsWith("system_");
  }

  /** The head of one of its rows. */
  public RowHead head(Bytes key, DeletionTime deletion) {
    return new RowHead(partitioner.tokenOf(key), key, deletion);
  }

  /** Which component of a name is the column's, in a CQL table. */
  public int columnComponent() {
    List<DataType> components = table.comparator().components();
    boolean multiCell = components.get(components.size() - 1) instanceof ColumnToCollectionType;
    return components.size() - (multiCell ? 2 : 1);
  }
}
