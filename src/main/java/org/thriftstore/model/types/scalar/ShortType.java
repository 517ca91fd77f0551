package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** A signed 16-bit number: CQL's smallint. */
public final class ShortType extends FixedWidthType {

  public ShortType() {
    super("ShortType", Short.BYTES, "Expected 2 bytes for a smallint", /* mayBeEmpty= */ false);
  }

  @Override
  long rank(Bytes value) {
    return (short) value.unsignedShortAt(0);
  }

  @Override
  String formatPresent(Bytes value) {
    return Long.toString(rank(value));
  }

  @Override
  Bytes parsePresent(String text) {
    return new BytesBuilder(Short.BYTES).addShort(Short.parseShort(text)).build();
  }
}
