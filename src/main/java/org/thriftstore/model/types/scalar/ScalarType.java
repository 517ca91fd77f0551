package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.NamedType;

/** A number, time or the like. Its value may also be empty, which sorts before all others. */
abstract class ScalarType extends NamedType {
  private static final int EMPTY = 0;
  private static final int PRESENT = 1;

  ScalarType(String simpleName) {
    super(simpleName);
  }

  abstract int comparePresent(Bytes left, Bytes right);

  abstract void writePresent(Bytes value, BytesBuilder out);

  abstract String formatPresent(Bytes value);

  /** Throws IllegalArgumentException if the text spells no value. */
  abstract Bytes parsePresent(String text);

  @Override
  public final int compare(Bytes left, Bytes right) {
    return left.isEmpty() || right.isEmpty()
        ? Boolean.compare(right.isEmpty(), left.isEmpty())
        : comparePresent(left, right);
  }

  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    if (value.isEmpty()) {
      out.addByte(EMPTY);
    } else {
      writePresent(value, out.addByte(PRESENT));
    }
  }

  @Override
  public final String format(Bytes value) {
    return value.isEmpty() ? "" : formatPresent(value);
  }

  @Override
  public final Bytes parse(String text) {
    try {
      return text.isEmpty() ? Bytes.EMPTY : parsePresent(text);
    } catch (IllegalArgumentException e) {
      throw unparsable(text);
    }
  }
}
