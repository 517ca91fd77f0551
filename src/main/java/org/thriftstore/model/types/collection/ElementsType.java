package org.thriftstore.model.types.collection;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;
import org.thriftstore.model.types.Types;

/** What sets, lists and maps share. A whole value is in {@link CollectionFormat#NATIVE}. */
abstract class ElementsType extends NamedType implements CollectionType {
  private final Kind kind;
  private final List<DataType> parameters;
  private final boolean multiCell;
  private final String nestedName;

  ElementsType(String simpleName, Kind kind, List<DataType> parameters, boolean multiCell) {
    super(
        multiCell ? simpleName : "FrozenType",
        multiCell
            ? parameters.stream().map(DataType::className)
            : Stream.of(nestedName(simpleName, parameters)));
    this.kind = kind;
    this.parameters = multiCell ? parameters : parameters.stream().map(DataType::frozen).toList();
    this.multiCell = multiCell;
    this.nestedName = nestedName(simpleName, parameters);
  }

  private static String nestedName(String simpleName, List<DataType> parameters) {
    return withinLimit(parameters).stream()
        .map(DataType::nestedName)
        .collect(joining(",", PACKAGE + simpleName + "(", ")"));
  }

  @Override
  public final String nestedName() {
    return nestedName;
  }

  @Override
  public final boolean isMultiCell() {
    return multiCell;
  }

  @Override
  public final CollectionType frozen() {
    return multiCell ? create(parameters, false) : this;
  }

  @Override
  public final List<DataType> parameters() {
    return parameters;
  }

  @Override
  public final CollectionType withParameters(List<DataType> changed) {
    return create(changed, multiCell);
  }

  private CollectionType create(List<DataType> types, boolean isMultiCell) {
    return switch (kind) {
      case SET -> new SetType(types.get(0), isMultiCell);
      case LIST -> new ListType(types.get(0), isMultiCell);
      case MAP -> new MapType(types.get(0), types.get(1), isMultiCell);
    };
  }

  @Override
  public final Kind kind() {
    return kind;
  }

  @Override
  public final DataType nameType() {
    return kind == Kind.LIST ? Types.TIME_UUID : parameters.get(0);
  }

  @Override
  public final DataType valueType() {
    return kind == Kind.SET ? Types.BYTES : parameters.get(parameters.size() - 1);
  }

  @Override
  public final void validate(Bytes value) {
    List<Bytes> items = split(value);
    for (int i = 0; i < items.size(); i++) {
      partType(i).validate(items.get(i));
    }
  }

  @Override
  public final int compare(Bytes leftValue, Bytes rightValue) {
    if (!multiCell && leftValue.isEmpty() != rightValue.isEmpty()) {
      return leftValue.isEmpty() ? -1 : 1;
    }
    List<Bytes> left = split(leftValue);
    List<Bytes> right = split(rightValue);
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = partType(i).compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    // No bytes at all sort before no elements. Keys without this byte are on disk for the others.
    if (!multiCell) {
      out.addByte(value.isEmpty() ? 0 : 1);
    }
    List<Bytes> items = split(value);
    for (int i = 0; i < items.size(); i++) {
      partType(i).writeSortKey(items.get(i), out.addByte(1));
    }
    out.addByte(0);
  }

  @Override
  public final boolean canReplace(DataType previous) {
    return previous instanceof CollectionType that
        && isLike(that)
        && nameType().canReplace(that.nameType())
        && valueType().canReplace(that.valueType());
  }

  @Override
  public final boolean canReadValuesOf(DataType previous) {
    return previous.unreversed() instanceof CollectionType that
        && isLike(that)
        && nameType().canReplace(that.nameType())
        && valueType().canReadValuesOf(that.valueType());
  }

  private boolean isLike(CollectionType other) {
    return kind == other.kind() && multiCell == other.isMultiCell();
  }

  @Override
  public final Bytes join(List<Bytes> parts) {
    return CollectionFormat.NATIVE.pack(parts, this);
  }

  @Override
  public final List<Bytes> split(Bytes value) {
    return value.isEmpty() ? List.of() : CollectionFormat.NATIVE.unpack(value, this);
  }
}
