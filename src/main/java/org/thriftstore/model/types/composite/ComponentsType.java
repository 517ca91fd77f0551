package org.thriftstore.model.types.composite;

import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.NamedType;

/** The order and checks that CompositeType and DynamicCompositeType share. */
public abstract class ComponentsType extends NamedType {
  // A sort key starts with one of these,
  private static final int EMPTY = 0;
  private static final int STATIC_MARKER_ALONE = 1;
  private static final int STATIC = 2;
  private static final int REGULAR = 3;

  // and has one of these after each component.
  private static final int BEFORE = 0;
  private static final int LAST = 1;
  private static final int MORE = 2;
  private static final int AFTER = 3;

  ComponentsType(String simpleName, Stream<String> parameters) {
    super(simpleName, parameters);
  }

  abstract boolean isStatic(Bytes value);

  /** The type of the component that comes next, reading past whatever declares it. */
  public abstract DataType nextType(ComponentReader reader);

  /** Appends what orders components of different types, where those can meet. */
  abstract void writeTypeKey(DataType type, BytesBuilder out);

  final ComponentReader readerOf(Bytes value) {
    return new ComponentReader(value, isStatic(value) ? 2 : 0);
  }

  @Override
  public final void validate(Bytes value) {
    ComponentReader reader = readerOf(value);
    while (reader.hasMore()) {
      int index = reader.nextIndex();
      DataType type = nextType(reader);
      reader.readComponent();
      // A static cell's clustering values are empty, even of a type that takes no empty value.
      if (!reader.value().isEmpty() || !isStatic(value)) {
        type.validate(reader.value());
      }
      if (reader.end() != 0 && reader.hasMore()) {
        throw RequestException.invalid(
            "Invalid bytes remaining after an end-of-component at component" + index);
      }
    }
  }

  @Override
  public final int compare(Bytes leftValue, Bytes rightValue) {
    int order = Integer.compare(start(leftValue), start(rightValue));
    ComponentReader left = readerOf(leftValue);
    ComponentReader right = readerOf(rightValue);
    while (order == 0 && left.hasMore() && right.hasMore()) {
      DataType leftType = nextType(left);
      DataType rightType = nextType(right);
      if (!leftType.equals(rightType)) {
        return leftType.shortName().compareTo(rightType.shortName());
      }
      left.readComponent();
      right.readComponent();
      order = leftType.compare(left.value(), right.value());
      order = order != 0 ? order : Byte.compare(left.end(), right.end());
    }
    return order != 0 ? order : Boolean.compare(left.hasMore(), right.hasMore());
  }

  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    out.addByte(start(value));
    ComponentReader reader = readerOf(value);
    while (reader.hasMore()) {
      DataType type = nextType(reader);
      reader.readComponent();
      writeTypeKey(type, out);
      type.writeSortKey(reader.value(), out);
      if (reader.end() == 0) {
        out.addByte(reader.hasMore() ? MORE : LAST);
      } else {
        out.addByte(reader.end() < 0 ? BEFORE : AFTER).addByte(reader.end());
      }
    }
  }

  private int start(Bytes value) {
    if (isStatic(value)) {
      return value.length() == 2 ? STATIC_MARKER_ALONE : STATIC;
    }
    return value.isEmpty() ? EMPTY : REGULAR;
  }
}
