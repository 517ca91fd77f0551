package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/** A signed number of one, two, four or eight bytes. */
public final class WholeNumberType extends FixedWidthType {
  private final int width;

  /** The expectation is Cassandra's refusal of a value of another length. */
  public WholeNumberType(String simpleName, int width, String expectation) {
    super(simpleName, width, expectation, /* mayBeEmpty= */ width >= Integer.BYTES);
    this.width = width;
  }

  @Override
  long rank(Bytes value) {
    return switch (width) {
      case Long.BYTES -> value.longAt(0);
      case Integer.BYTES -> value.intAt(0);
      case Short.BYTES -> (short) value.unsignedShortAt(0);
      default -> value.byteAt(0);
    };
  }

  @Override
  String formatPresent(Bytes value) {
    return Long.toString(rank(value));
  }

  @Override
  Bytes parsePresent(String text) {
    long number = Long.parseLong(text);
    Bytes value = Bytes.ofLong(number).slice(Long.BYTES - width, Long.BYTES);
    if (rank(value) != number) {
      throw unparsable(text);
    }
    return value;
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return super.canReadValuesOf(previous)
        || (width == Long.BYTES && previous.unreversed() instanceof InstantType);
  }
}
