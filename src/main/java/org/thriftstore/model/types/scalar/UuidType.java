package org.thriftstore.model.types.scalar;

import java.util.UUID;
import java.util.regex.Pattern;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** The three UUID types, which differ in how they rank a UUID's two halves. */
public final class UuidType extends ScalarType {
  private static final int WIDTH = 16;
  private static final int TIME_BASED = 1;
  private static final long EVERY_SIGN_BIT = 0x8080808080808080L;
  private static final Pattern TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  public enum Order {
    /** As {@link UUID#compareTo}: two signed longs. */
    LEXICAL,
    /** By time, and then as signed bytes. */
    TIME,
    /** By version, then by time in version 1, and then as unsigned bytes. */
    VERSION
  }

  private final Order order;

  public UuidType(String simpleName, Order order) {
    super(simpleName);
    this.order = order;
  }

  @Override
  public void validate(Bytes value) {
    if (value.isEmpty()) {
      return;
    }
    if (value.length() != WIDTH) {
      throw RequestException.invalid("UUID should be 16 or 0 bytes (" + value.length() + ")");
    }
    if (order == Order.TIME && version(value.longAt(0)) != TIME_BASED) {
      throw RequestException.invalid("Invalid version for TimeUUID type.");
    }
  }

  @Override
  int comparePresent(Bytes left, Bytes right) {
    int byHigh = Long.compareUnsigned(highRank(left), highRank(right));
    return byHigh != 0 ? byHigh : Long.compareUnsigned(lowRank(left), lowRank(right));
  }

  @Override
  void writePresent(Bytes value, BytesBuilder out) {
    out.addLong(highRank(value)).addLong(lowRank(value));
  }

  @Override
  String formatPresent(Bytes value) {
    return new UUID(value.longAt(0), value.longAt(Long.BYTES)).toString();
  }

  @Override
  Bytes parsePresent(String text) {
    if (!TEXT.matcher(text).matches()) {
      throw unparsable(text);
    }
    Bytes value = Bytes.fromHex(text.replace("-", ""));
    validate(value);
    return value;
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return super.canReadValuesOf(previous)
        || (order == Order.VERSION && previous.unreversed().equals(Types.TIME_UUID));
  }

  private long highRank(Bytes value) {
    long high = value.longAt(0);
    if (order == Order.LEXICAL) {
      return high ^ Long.MIN_VALUE;
    }
    long version = version(high);
    if (order == Order.TIME || version == TIME_BASED) {
      return high << 48 | (high & 0xFFFF0000L) << 16 | high >>> 32;
    }
    return version << 60 | (high >>> 16) << 12 | (high & 0xFFF);
  }

  private long lowRank(Bytes value) {
    long low = value.longAt(Long.BYTES);
    return switch (order) {
      case LEXICAL -> low ^ Long.MIN_VALUE;
      case TIME -> low ^ EVERY_SIGN_BIT;
      case VERSION -> low;
    };
  }

  private static long version(long high) {
    return high >>> 12 & 0xF;
  }
}
