package org.thriftstore.model.types.collection;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.ByteOrderedType;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * The last component of a CQL table's comparator when it has collections. It names an element, in
 * the order of the collection that the component before it names. Alone it is plain bytes.
 */
public final class ColumnToCollectionType extends ByteOrderedType {
  private final ImmutableSortedMap<Bytes, CollectionType> collections;

  public ColumnToCollectionType(Map<Bytes, ? extends CollectionType> collections) {
    super(
        "ColumnToCollectionType",
        ImmutableSortedMap.copyOf(collections).entrySet().stream()
            .map(it -> it.getKey().toHex() + ":" + it.getValue().className()));
    this.collections = ImmutableSortedMap.copyOf(collections);
  }

  /** The collections, by column name. */
  public Map<Bytes, CollectionType> collections() {
    return collections;
  }

  public DataType elementNameType(Bytes column) {
    CollectionType collection = collections.get(column);
    if (collection == null) {
      throw RequestException.invalid(column.toHex() + " is not defined as a collection");
    }
    return collection.nameType();
  }

  @Override
  public void validate(Bytes value) {}

  @Override
  public String format(Bytes value) {
    return Types.BYTES.format(value);
  }

  @Override
  public Bytes parse(String text) {
    return Types.BYTES.parse(text);
  }

  @Override
  public boolean canReplace(DataType previous) {
    return previous instanceof ColumnToCollectionType that
        && that.collections.entrySet().stream().allMatch(it -> keeps(it.getKey(), it.getValue()));
  }

  private boolean keeps(Bytes column, CollectionType previous) {
    CollectionType collection = collections.get(column);
    return collection != null && collection.canReadValuesOf(previous);
  }
}
