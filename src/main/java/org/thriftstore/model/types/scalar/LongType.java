package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/** A signed 64-bit number. */
public final class LongType extends FixedWidthType {
  public LongType() {
    super("LongType", Long.BYTES, "long");
  }

  @Override
  long rank(Bytes value) {
    return value.longAt(0);
  }

  @Override
  String formatPresent(Bytes value) {
    return Long.toString(value.longAt(0));
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.ofLong(Long.parseLong(text));
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return previous.unreversed() instanceof LongType
        || previous.unreversed() instanceof InstantType;
  }
}
