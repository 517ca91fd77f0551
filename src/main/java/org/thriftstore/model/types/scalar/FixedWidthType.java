package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;

/** A scalar of at most eight bytes, whose order is that of one signed number. */
abstract class FixedWidthType extends ScalarType {
  private final int width;
  private final String expectation;
  private final boolean mayBeEmpty;

  /** The noun completes Cassandra's "Expected 8 or 0 byte ...". */
  FixedWidthType(String simpleName, int width, String noun) {
    this(simpleName, width, "Expected " + width + " or 0 byte " + noun, true);
  }

  /** The types that came with Cassandra 2.2 take no empty value. */
  FixedWidthType(String simpleName, int width, String expectation, boolean mayBeEmpty) {
    super(simpleName);
    this.width = width;
    this.expectation = expectation;
    this.mayBeEmpty = mayBeEmpty;
  }

  /** A signed number, no wider than the value, that sorts as the value does. */
  abstract long rank(Bytes value);

  @Override
  public final void validate(Bytes value) {
    if (value.length() != width && !(mayBeEmpty && value.isEmpty())) {
      throw RequestException.invalid(expectation + " (" + value.length() + ")");
    }
  }

  @Override
  final int comparePresent(Bytes left, Bytes right) {
    return Long.compare(rank(left), rank(right));
  }

  @Override
  final void writePresent(Bytes value, BytesBuilder out) {
    long rank = rank(value);
    switch (width) {
      case Long.BYTES -> out.addLong(rank ^ Long.MIN_VALUE);
      case Integer.BYTES -> out.addInt((int) rank ^ Integer.MIN_VALUE);
      case Short.BYTES -> out.addShort((int) rank ^ Short.MIN_VALUE);
      default -> out.addByte((int) rank ^ Byte.MIN_VALUE);
    }
  }
}
