package org.thriftstore.tool.shell;

import com.google.common.collect.ImmutableMap;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;

/** The functions, such as {@code long(42)} and {@code timeuuid()}, and the time of a write. */
final class Conversions {
  static final ImmutableMap<String, DataType> FUNCTIONS =
      ImmutableMap.<String, DataType>builder()
          .put("ascii", Types.ASCII)
          .put("bytes", Types.BYTES)
          .put("countercolumn", Types.COUNTER)
          .put("double", Types.DOUBLE)
          .put("int", Types.INT32)
          .put("integer", Types.INTEGER)
          .put("lexicaluuid", Types.LEXICAL_UUID)
          .put("long", Types.LONG)
          .put("timeuuid", Types.TIME_UUID)
          .put("utf8", Types.UTF8)
          .put("uuid", Types.UUID)
          .buildOrThrow();

  /** The tenths of a microsecond from 15 October 1582, where a TimeUUID counts from, to 1970. */
  private static final long UUID_EPOCH_TICKS = 0x01B21DD213814000L;

  private final Clock clock;
  private long lastMicros;

  Conversions(Clock clock) {
    this.clock = clock;
  }

  /** A function's name or a marshal type's. */
  static DataType typeNamed(String name) {
    DataType type = FUNCTIONS.get(name.toLowerCase(Locale.ROOT));
    return type != null ? type : TypeParser.parse(name);
  }

  static DataType typeOfFunction(String function) {
    DataType type = FUNCTIONS.get(function.toLowerCase(Locale.ROOT));
    if (type == null) {
      throw new StatementException(
          "There is no function %s(). There are: %s"
              .formatted(function, String.join(", ", FUNCTIONS.keySet())));
    }
    return type;
  }

  /** Never the same twice, so that of two statements the later always wins. */
  long nextTimestampMicros() {
    Instant now = clock.instant();
    long micros = now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    lastMicros = Math.max(lastMicros + 1, micros);
    return lastMicros;
  }

  /** Without an argument, the UUID functions make a new one. */
  Bytes apply(String function, String argument) {
    DataType type = typeOfFunction(function);
    if (!argument.isEmpty()) {
      return type.parse(argument);
    }
    UUID random = UUID.randomUUID();
    long high = random.getMostSignificantBits();
    if (type.equals(Types.TIME_UUID)) {
      long ticks = nextTimestampMicros() * 10 + UUID_EPOCH_TICKS;
      high = ticks << 32 | (ticks >>> 32 & 0xFFFF) << 16 | 0x1000 | ticks >>> 48;
    } else if (type.equals(Types.BYTES) || type.equals(Types.UTF8) || type.equals(Types.ASCII)) {
      return Bytes.EMPTY;
    } else if (!type.equals(Types.LEXICAL_UUID) && !type.equals(Types.UUID)) {
      throw new StatementException(function + "() needs an argument");
    }
    return new BytesBuilder().addLong(high).addLong(random.getLeastSignificantBits()).build();
  }
}
