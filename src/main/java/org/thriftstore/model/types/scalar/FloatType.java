package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;

/** Ordered as {@link Float#compare}: -0.0 before 0.0, and every NaN equal and last. */
public final class FloatType extends FixedWidthType {
  public FloatType() {
    super("FloatType", Float.BYTES, "value for a float");
  }

  @Override
  long rank(Bytes value) {
    int bits = Float.floatToIntBits(Float.intBitsToFloat(value.intAt(0)));
    return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
  }

  @Override
  String formatPresent(Bytes value) {
    return Float.toString(Float.intBitsToFloat(value.intAt(0)));
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.ofInt(Float.floatToIntBits(Float.parseFloat(text)));
  }
}
