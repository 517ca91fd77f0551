package org.thriftstore.tool.transfer.dataset;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

/** Turns a dataset's text into the bytes that cassandra-unit would write for it. */
final class DatasetValues {
  private static final Pattern CALL = Pattern.compile("([a-z8]+)\\((.*)\\)", Pattern.DOTALL);
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuuMMdd HHmmss");

  private static final Map<String, DataType> FUNCTIONS =
      Maps.uniqueIndex(
          List.of(
              Types.ASCII,
              Types.BOOLEAN,
              Types.BYTES,
              Types.COUNTER,
              Types.DATE,
              Types.DOUBLE,
              Types.FLOAT,
              Types.INTEGER,
              Types.LEXICAL_UUID,
              Types.LONG,
              Types.TIME_UUID,
              Types.UTF8,
              Types.UUID),
          type -> Ascii.toLowerCase(type.shortName().replace("Type", "")));

  private DatasetValues() {}

  /** A column's value, where a function such as {@code long(3)} beats the type. */
  static Bytes value(String text, DataType type, ZoneId zone) {
    Matcher call = CALL.matcher(text);
    DataType named = call.matches() ? FUNCTIONS.get(call.group(1)) : null;
    if (named == null) {
      return plain(text, type, zone);
    }
    if (type.isCounter()) {
      throw new IllegalArgumentException("a counter takes only a number");
    }
    Bytes value = plain(call.group(2), named, zone);
    type.validate(value);
    return value;
  }

  /** A key, a name, or a value without a function. */
  static Bytes plain(String text, DataType declared, ZoneId zone) {
    DataType type = declared.unreversed();
    if (type instanceof CompositeType) {
      List<String> parts = Splitter.on(':').omitEmptyStrings().splitToList(text);
      if (parts.size() != type.components().size()) {
        throw new IllegalArgumentException(
            type.shortName()
                + " needs "
                + type.components().size()
                + " parts, with colons between");
      }
      return Composites.of(
          Streams.zip(
                  parts.stream(), type.components().stream(), (part, of) -> plain(part, of, zone))
              .toArray(Bytes[]::new));
    } else if (type.equals(Types.BYTES)) {
      boolean isHex = text.matches("\\p{XDigit}*");
      if (!isHex && text.length() % 4 != 0) {
        throw new IllegalArgumentException("BytesType takes hexadecimal or Base64");
      }
      return Bytes.wrap(isHex ? HexFormat.of().parseHex(text) : Base64.getDecoder().decode(text));
    } else if (type.equals(Types.INTEGER)) {
      return Types.INT32.parse(text);
    } else if (type.equals(Types.DATE)) {
      return Types.LONG.parse(
          Long.toString(LocalDateTime.parse(text, DATE).atZone(zone).toInstant().toEpochMilli()));
    }
    return (type.isCounter() ? Types.LONG : type).parse(text);
  }
}
