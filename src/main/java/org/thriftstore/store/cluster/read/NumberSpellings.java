package org.thriftstore.store.cluster.read;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** The cluster's index matches bytes, but several byte strings can spell one number. */
final class NumberSpellings {
  private static final int MAX_SCALE = 8;

  /** Nobody pads a longer number, and stripping its zeros would take quadratic time. */
  private static final int MAX_BYTES = 32;

  private NumberSpellings() {}

  /** The value, and the other forms in which clients write an equal one. */
  static Set<Bytes> of(Bytes value, DataType type) {
    Set<Bytes> spellings = new LinkedHashSet<>(List.of(value));
    if (value.length() > MAX_BYTES) {
      return spellings;
    }
    if (type.unreversed().equals(Types.INTEGER) && !value.isEmpty()) {
      BigInteger number = new BigInteger(value.toArray());
      spellings.add(Bytes.wrap(number.toByteArray()));
      if (number.bitLength() < Integer.SIZE) {
        spellings.add(Bytes.ofInt(number.intValue()));
      }
      if (number.bitLength() < Long.SIZE) {
        spellings.add(Bytes.ofLong(number.longValue()));
      }
    } else if (type.unreversed().equals(Types.DECIMAL)
        && value.length() > Integer.BYTES
        && Math.abs((long) value.intAt(0)) <= MAX_BYTES) {
      BigInteger unscaled = new BigInteger(value.slice(Integer.BYTES, value.length()).toArray());
      BigDecimal shortest = new BigDecimal(unscaled, value.intAt(0)).stripTrailingZeros();
      spellings.add(Types.DECIMAL.parse(shortest.toString()));
      for (int scale = Math.max(0, shortest.scale()); scale <= MAX_SCALE; scale++) {
        spellings.add(Types.DECIMAL.parse(shortest.setScale(scale).toString()));
      }
    }
    return spellings;
  }
}
