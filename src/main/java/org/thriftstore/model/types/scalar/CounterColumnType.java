package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;

/** The total of a counter. Cassandra orders it as unsigned. */
public final class CounterColumnType extends FixedWidthType {
  public CounterColumnType() {
    super("CounterColumnType", Long.BYTES, "long");
  }

  @Override
  long rank(Bytes value) {
    return value.longAt(0) ^ Long.MIN_VALUE;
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
  public boolean isCounter() {
    return true;
  }
}
