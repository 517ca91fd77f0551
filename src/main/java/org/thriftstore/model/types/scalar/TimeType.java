package org.thriftstore.model.types.scalar;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** CQL's time: nanoseconds since midnight, ordered as unsigned. */
public final class TimeType extends FixedWidthType {
  private static final long NANOSECONDS_IN_DAY = LocalTime.MAX.toNanoOfDay() + 1;
  private static final Pattern TIME = Pattern.compile("(\\d+):(\\d+):(\\d+)(?:\\.(\\d{1,9}))?");
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.ROOT);

  public TimeType() {
    super("TimeType", Long.BYTES, "Expected 8 byte long for time", /* mayBeEmpty= */ false);
  }

  @Override
  long rank(Bytes value) {
    return value.longAt(0) ^ Long.MIN_VALUE;
  }

  @Override
  String formatPresent(Bytes value) {
    long nanoseconds = value.longAt(0);
    // A bound value is not held to the length of a day.
    return nanoseconds >= 0 && nanoseconds < NANOSECONDS_IN_DAY
        ? FORMAT.format(LocalTime.ofNanoOfDay(nanoseconds))
        : Long.toString(nanoseconds);
  }

  @Override
  Bytes parsePresent(String text) {
    Matcher fields = TIME.matcher(text.trim());
    try {
      LocalTime time =
          fields.matches()
              ? LocalTime.of(
                  Integer.parseInt(fields.group(1)),
                  Integer.parseInt(fields.group(2)),
                  Integer.parseInt(fields.group(3)),
                  Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(fields.group(4)), 9, '0')))
              : LocalTime.ofNanoOfDay(Long.parseLong(text));
      return Bytes.ofLong(time.toNanoOfDay());
    } catch (DateTimeException e) {
      throw unparsable(text);
    }
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return super.canReadValuesOf(previous) || previous.unreversed().equals(Types.LONG);
  }
}
