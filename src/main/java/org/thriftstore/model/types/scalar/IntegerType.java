package org.thriftstore.model.types.scalar;

import java.math.BigInteger;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** A two's complement number of any length. Leading sign bytes do not change it. */
public final class IntegerType extends ScalarType {
  private static final int ZERO_LENGTH = 0x80;
  private static final int LONG_FORM = 0x7F;

  public IntegerType() {
    super("IntegerType");
  }

  @Override
  public void validate(Bytes value) {}

  @Override
  int comparePresent(Bytes left, Bytes right) {
    return toNumber(left).compareTo(toNumber(right));
  }

  /** The length, negated for a negative number, and then the significant bytes. */
  @Override
  void writePresent(Bytes value, BytesBuilder out) {
    int sign = value.byteAt(0) >> 7;
    int start = 0;
    while (start < value.length() && value.byteAt(start) == sign) {
      start++;
    }
    int length = value.length() - start;
    out.addByte((ZERO_LENGTH + Math.min(length, LONG_FORM)) ^ sign);
    if (length >= LONG_FORM) {
      out.addInt(length ^ sign);
    }
    out.add(value.array(), value.offset() + start, length);
  }

  @Override
  String formatPresent(Bytes value) {
    return toNumber(value).toString();
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.wrap(new BigInteger(checkDigits(text)).toByteArray());
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return super.canReadValuesOf(previous)
        || Types.INT32.canReadValuesOf(previous)
        || Types.LONG.canReadValuesOf(previous);
  }

  /** The number in two's complement bytes of any length. */
  public static BigInteger toNumber(Bytes value) {
    return value.isEmpty()
        ? BigInteger.ZERO
        : new BigInteger(value.array(), value.offset(), value.length());
  }

  /** Reading decimal digits takes quadratic time, so their number is limited. */
  static String checkDigits(String text) {
    if (text.length() > Types.MAX_NUMBER_CHARACTERS) {
      throw RequestException.invalid(
          "A number of "
              + text.length()
              + " characters is over the limit of "
              + Types.MAX_NUMBER_CHARACTERS);
    }
    return text;
  }
}
