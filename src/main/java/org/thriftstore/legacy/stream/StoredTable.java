package org.thriftstore.legacy.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * What the readers and the merge must know of a table.
 *
 * @param release of the node, which decides what deleting a counter does
 * @param droppedTypes the last type of each dropped column, as {@code
 *     system_schema.dropped_columns} spells it in CQL. Only a 3.x commit log needs them.
 * @param unfrozenUserTypes the number of fields of each column that has a cell for each field of a
 *     user type, as from 3.6. {@code table} declares it frozen, and the merge folds its cells.
 */
public record StoredTable(
    Table table,
    Partitioner partitioner,
    Release release,
    Map<Bytes, String> droppedTypes,
    Map<Bytes, Integer> unfrozenUserTypes) {

  public StoredTable(Table table, Partitioner partitioner, Release release) {
    this(table, partitioner, release, Map.of(), Map.of());
  }

  /** The order of names until user types are folded: each field is an element of a map. */
  public DataType nameOrder() {
    if (unfrozenUserTypes.isEmpty()) {
      return table.comparator();
    }
    List<DataType> components = new ArrayList<>(table.comparator().components());
    Map<Bytes, CollectionType> multiCell = new HashMap<>();
    if (components.get(components.size() - 1) instanceof ColumnToCollectionType collections) {
      multiCell.putAll(collections.collections());
      components.remove(components.size() - 1);
    }
    unfrozenUserTypes
        .keySet()
        .forEach(it -> multiCell.put(it, new MapType(Types.BYTES, Types.BYTES)));
    components.add(new ColumnToCollectionType(multiCell));
    return new CompositeType(components);
  }

  /** Which component of a name is the column's, in a CQL table. */
  public int columnComponent() {
    List<DataType> components = table.comparator().components();
    boolean multiCell = components.get(components.size() - 1) instanceof ColumnToCollectionType;
    return components.size() - (multiCell ? 2 : 1);
  }
}
