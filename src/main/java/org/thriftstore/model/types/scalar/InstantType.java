package org.thriftstore.model.types.scalar;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * Milliseconds since 1970. TimestampType orders them as signed, and the older DateType as unsigned,
 * which puts the years before 1970 last.
 */
public final class InstantType extends FixedWidthType {
  private static final Pattern MILLISECONDS = Pattern.compile("-?\\d+");
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(\\d{1,6})-(\\d\\d?)-(\\d\\d?)"
              + "(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,3}))?)?)?"
              + "(?: ?(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?)?| (?<zoneName>[a-zA-Z].{1,60}))");
  private static final DateTimeFormatter TO_SECONDS = inUtc("uuuu-MM-dd HH:mm:ssZ");
  private static final DateTimeFormatter TO_MILLISECONDS = inUtc("uuuu-MM-dd HH:mm:ss.SSSZ");

  // Outside these years, calendars and their readers disagree, so the number is printed.
  private static final Instant FIRST_DATE = Instant.parse("1583-01-01T00:00:00Z");
  private static final Instant LAST_DATE = Instant.parse("9999-12-31T23:59:59Z");

  private final boolean signed;

  public InstantType(String simpleName, boolean signed) {
    super(simpleName, Long.BYTES, "long for date");
    this.signed = signed;
  }

  @Override
  long rank(Bytes value) {
    return signed ? value.longAt(0) : value.longAt(0) ^ Long.MIN_VALUE;
  }

  @Override
  String formatPresent(Bytes value) {
    long milliseconds = value.longAt(0);
    Instant instant = Instant.ofEpochMilli(milliseconds);
    if (instant.isBefore(FIRST_DATE) || instant.isAfter(LAST_DATE)) {
      return Long.toString(milliseconds);
    }
    return (milliseconds % 1000 == 0 ? TO_SECONDS : TO_MILLISECONDS).format(instant);
  }

  /** As in Cassandra, a time without a zone is local, and a date before 1582 is Julian. */
  @Override
  Bytes parsePresent(String text) {
    if (MILLISECONDS.matcher(text).matches()) {
      return Bytes.ofLong(Long.parseLong(text));
    }
    Matcher fields = DATE_TIME.matcher(text);
    if (!fields.matches()) {
      throw unparsable(text);
    }
    Calendar.Builder calendar =
        new Calendar.Builder()
            .setCalendarType("gregory")
            .setLenient(false)
            .setDate(number(fields, 1), number(fields, 2) - 1, number(fields, 3))
            .setTimeOfDay(
                number(fields, 4), number(fields, 5), number(fields, 6), number(fields, 7));
    String zoneName = fields.group("zoneName");
    if (zoneName != null) {
      return inNamedZone(calendar, zoneName, text);
    }
    String zone = fields.group("zone");
    try {
      if (zone != null) {
        calendar.setTimeZone(TimeZone.getTimeZone(ZoneOffset.of(zone)));
      }
    } catch (DateTimeException e) {
      throw unparsable(text);
    }
    return Bytes.ofLong(calendar.build().getTimeInMillis());
  }

  /** Only SimpleDateFormat knows names such as PST, and what they meant on a given day. */
  private Bytes inNamedZone(Calendar.Builder local, String zoneName, String text) {
    SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss.SSS z", Locale.US);
    format.setLenient(false);
    format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    String inUtc = format.format(local.setTimeZone(format.getTimeZone()).build().getTime());
    String named = inUtc.substring(0, inUtc.lastIndexOf(' ') + 1) + zoneName;
    ParsePosition position = new ParsePosition(0);
    Date date = format.parse(named, position);
    if (date == null || position.getIndex() < named.length()) {
      throw unparsable(text);
    }
    return Bytes.ofLong(date.toInstant().toEpochMilli());
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return Types.LONG.canReadValuesOf(previous);
  }

  private static int number(Matcher fields, int group) {
    String digits = fields.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static DateTimeFormatter inUtc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
  }
}
