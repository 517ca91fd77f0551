package org.thriftstore.model.types.scalar;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.SortKeys;

/** A four-byte scale and then an unscaled IntegerType. 1.0 and 1.00 are equal. */
public final class DecimalType extends ScalarType {
  private static final int MAX_PLAIN_SCALE = 100;

  public DecimalType() {
    super("DecimalType");
  }

  @Override
  public void validate(Bytes value) {
    if (!value.isEmpty() && value.length() < Integer.BYTES) {
      throw RequestException.invalid("Expected 0 or at least 4 bytes (" + value.length() + ")");
    }
  }

  @Override
  int comparePresent(Bytes left, Bytes right) {
    return toNumber(left).compareTo(toNumber(right));
  }

  /** The sign, the power of ten and the significant digits; the last two inverted if negative. */
  @Override
  void writePresent(Bytes value, BytesBuilder out) {
    BigDecimal number = toNumber(value);
    out.addByte(number.signum() + 1);
    if (number.signum() == 0) {
      return;
    }
    int start = out.length();
    String digits = number.unscaledValue().abs().toString();
    out.addLong(((long) digits.length() - number.scale()) ^ Long.MIN_VALUE);
    out.add(Bytes.utf8(CharMatcher.is('0').trimTrailingFrom(digits))).addByte(0);
    if (number.signum() < 0) {
      SortKeys.invertFrom(start, out);
    }
  }

  @Override
  String formatPresent(Bytes value) {
    BigDecimal number = toNumber(value);
    // Five bytes can stand for two billion plain digits.
    boolean plain = number.scale() >= 0 && number.scale() <= MAX_PLAIN_SCALE;
    return plain ? number.toPlainString() : number.toString();
  }

  @Override
  Bytes parsePresent(String text) {
    return ofNumber(new BigDecimal(IntegerType.checkDigits(text)));
  }

  public static Bytes ofNumber(BigDecimal number) {
    Bytes unscaled = Bytes.wrap(number.unscaledValue().toByteArray());
    return new BytesBuilder().addInt(number.scale()).add(unscaled).build();
  }

  /** The number in a value that is not empty. */
  public static BigDecimal toNumber(Bytes value) {
    return new BigDecimal(
        IntegerType.toNumber(value.slice(Integer.BYTES, value.length())), value.intAt(0));
  }
}
