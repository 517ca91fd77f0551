package org.thriftstore.model.types.collection;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;
import org.thriftstore.model.types.Types;

/**
 * What sets, lists and maps share. A whole collection as one value is laid out as in version 3 of
 * the native protocol: a four-byte count, and then each item with a four-byte length.
 */
abstract class ElementsType extends NamedType implements CollectionType {
  private final Kind kind;
  private final DataType nameType;
  private final DataType valueType;
  private final List<DataType> itemTypes;

  ElementsType(
      String simpleName,
      Kind kind,
      DataType nameType,
      DataType valueType,
      List<DataType> itemTypes) {
    super(simpleName, itemTypes.stream().map(DataType::className));
    this.kind = kind;
    this.nameType = nameType;
    this.valueType = valueType;
    this.itemTypes = itemTypes;
  }

  @Override
  public final Kind kind() {
    return kind;
  }

  @Override
  public final DataType nameType() {
    return nameType;
  }

  @Override
  public final DataType valueType() {
    return valueType;
  }

  @Override
  public final void validate(Bytes value) {
    List<Bytes> items = items(value);
    for (int i = 0; i < items.size(); i++) {
      itemType(i).validate(items.get(i));
    }
  }

  @Override
  public final int compare(Bytes leftValue, Bytes rightValue) {
    List<Bytes> left = items(leftValue);
    List<Bytes> right = items(rightValue);
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = itemType(i).compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    List<Bytes> items = items(value);
    for (int i = 0; i < items.size(); i++) {
      itemType(i).writeSortKey(items.get(i), out.addByte(1));
    }
    out.addByte(0);
  }

  @Override
  public final String format(Bytes value) {
    return Types.BYTES.format(value);
  }

  @Override
  public final Bytes parse(String text) {
    Bytes value = Types.BYTES.parse(text);
    validate(value);
    return value;
  }

  @Override
  public final boolean canReadValuesOf(DataType previous) {
    return previous.unreversed() instanceof CollectionType that
        && kind == that.kind()
        && nameType.canReplace(that.nameType())
        && valueType.canReadValuesOf(that.valueType());
  }

  private DataType itemType(int index) {
    return itemTypes.get(index % itemTypes.size());
  }

  private List<Bytes> items(Bytes value) {
    List<Bytes> items = new ArrayList<>();
    if (value.isEmpty()) {
      return items;
    }
    long count = (long) sizeAt(value, 0) * itemTypes.size();
    int position = Integer.BYTES;
    while (items.size() < count) {
      int start = position + Integer.BYTES;
      position = start + sizeAt(value, position);
      items.add(value.slice(start, position));
    }
    if (position < value.length()) {
      throw RequestException.invalid("Unexpected extraneous bytes after a " + shortName());
    }
    return items;
  }

  /** A count or a length. Neither can be more than the bytes that follow it. */
  private int sizeAt(Bytes value, int position) {
    int following = value.length() - position - Integer.BYTES;
    int size = following < 0 ? -1 : value.intAt(position);
    if (size < 0 || size > following) {
      throw RequestException.invalid("Not enough bytes to read a " + shortName());
    }
    return size;
  }
}
