package org.thriftstore.cql.version2;

import com.google.common.base.Ascii;
import java.time.Clock;
import org.thriftstore.cql.plan.TimeUuids;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** Reads a constant's text as a value of a type, with the spellings that CQL had before 1.2. */
record Cql2Constants(Clock clock, TimeUuids timeUuids) {
  Cql2Constants(Clock clock) {
    this(clock, new TimeUuids(clock));
  }

  Bytes parse(String text, DataType declared) {
    DataType type = declared.unreversed();
    boolean isNow = Ascii.equalsIgnoreCase(text, "now");
    if (isNow && (type.equals(Types.DATE) || type.equals(Types.TIMESTAMP))) {
      return Bytes.ofLong(clock.millis());
    }
    if (type.equals(Types.UUID) || type.equals(Types.TIME_UUID)) {
      return isNow ? timeUuids.next() : uuidOrTime(text, type);
    }
    return type.parse(text.isEmpty() && type.equals(Types.BOOLEAN) ? "false" : text);
  }

  private static Bytes uuidOrTime(String text, DataType type) {
    try {
      return type.parse(text);
    } catch (RequestException noUuid) {
      try {
        return TimeUuids.firstAt(Types.DATE.parse(text).longAt(0));
      } catch (RequestException noTime) {
        throw noUuid;
      }
    }
  }
}
