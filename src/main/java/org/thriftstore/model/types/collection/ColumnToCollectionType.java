package org.thriftstore.model.types.collection;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.ByteOrderedType;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;

/**
 * The last component of a CQL table's comparator when it has multi-cell columns. It names an
 * element, in the order of the column that the component before it names. Alone it is plain bytes.
 */
public final class ColumnToCollectionType extends ByteOrderedType {
  private final ImmutableSortedMap<Bytes, FreezableType> columns;

  public ColumnToCollectionType(Map<Bytes, ? extends FreezableType> columns) {
    super(
        "ColumnToCollectionType",
        ImmutableSortedMap.copyOf(columns).entrySet().stream()
            .map(it -> it.getKey().toHex() + ":" + it.getValue().className()));
    this.columns = ImmutableSortedMap.copyOf(columns);
  }

  /** The multi-cell columns, by name. */
  public Map<Bytes, FreezableType> columns() {
    return columns;
  }

  public DataType elementNameType(Bytes column) {
    FreezableType type = columns.get(column);
    if (type == null) {
      throw RequestException.invalid(column.toHex() + " is not defined as a collection");
    }
    return type.nameType();
  }

  @Override
  public void validate(Bytes value) {}

  @Override
  public boolean canReplace(DataType previous) {
    return previous instanceof ColumnToCollectionType that
        && that.columns.entrySet().stream().allMatch(it -> keeps(it.getKey(), it.getValue()));
  }

  private boolean keeps(Bytes column, FreezableType previous) {
    FreezableType type = columns.get(column);
    return type != null && type.canReadValuesOf(previous);
  }
}
