package org.thriftstore.model.types.scalar;

import com.google.common.base.CharMatcher;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** CQL's date: an unsigned count of days, in which 1970-01-01 is 2<sup>31</sup>. */
public final class SimpleDateType extends FixedWidthType {
  private static final Pattern DAYS = Pattern.compile("\\d+");
  private static final Pattern DATE = Pattern.compile("([+-]?\\d{1,9})-(\\d\\d?)-(\\d\\d?)");

  public SimpleDateType() {
    super(
        "SimpleDateType", Integer.BYTES, "Expected 4 byte long for date", /* mayBeEmpty= */ false);
  }

  @Override
  long rank(Bytes value) {
    return epochDay(value);
  }

  @Override
  String formatPresent(Bytes value) {
    LocalDate date = LocalDate.ofEpochDay(epochDay(value));
    // Java alone puts a plus before a year of five digits.
    return CharMatcher.is('+').removeFrom(date.toString());
  }

  @Override
  Bytes parsePresent(String text) {
    if (DAYS.matcher(text).matches()) {
      return Bytes.ofInt(Integer.parseUnsignedInt(text));
    }
    Matcher fields = DATE.matcher(text);
    if (!fields.matches()) {
      throw unparsable(text);
    }
    try {
      LocalDate date =
          LocalDate.of(
              Integer.parseInt(fields.group(1)),
              Integer.parseInt(fields.group(2)),
              Integer.parseInt(fields.group(3)));
      return ofEpochDay(Math.toIntExact(date.toEpochDay()));
    } catch (DateTimeException | ArithmeticException e) {
      throw unparsable(text);
    }
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return super.canReadValuesOf(previous) || previous.unreversed().equals(Types.INT32);
  }

  /** The days since 1970-01-01. */
  public static int epochDay(Bytes value) {
    return value.intAt(0) ^ Integer.MIN_VALUE;
  }

  public static Bytes ofEpochDay(int day) {
    return Bytes.ofInt(day ^ Integer.MIN_VALUE);
  }
}
