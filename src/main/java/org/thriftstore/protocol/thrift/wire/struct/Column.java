package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/**
 * A name with its value. A modern write may lack the value or the timestamp, and is then refused.
 *
 * @param ttlBeforeCopy Thriftstore's own field, which other servers and clients skip: the time to
 *     live of which a copied column's {@code ttl} is the remainder
 * @param ttlLeft also its own: the seconds until the column expires, in a reply that was asked for
 *     them
 */
public record Column(
    @Required(1) Bytes name,
    @Optional(value = 2, classic = Optional.Classic.REQUIRED) @Nullable Bytes value,
    @Optional(value = 3, classic = Optional.Classic.REQUIRED) @Nullable Long timestamp,
    @Optional(value = 4, classic = Optional.Classic.ABSENT) @Nullable Integer ttl,
    @Optional(value = Column.TTL_BEFORE_COPY_FIELD, classic = Optional.Classic.ABSENT)
        @Nullable Integer ttlBeforeCopy,
    @Optional(value = Column.TTL_LEFT_FIELD, classic = Optional.Classic.ABSENT)
        @Nullable Integer ttlLeft) {
  public static final int TTL_BEFORE_COPY_FIELD = 100;
  public static final int TTL_LEFT_FIELD = 101;

  public Column(
      Bytes name,
      @Nullable Bytes value,
      @Nullable Long timestamp,
      @Nullable Integer ttl,
      @Nullable Integer ttlBeforeCopy) {
    this(name, value, timestamp, ttl, ttlBeforeCopy, null);
  }

  public Column(
      Bytes name, @Nullable Bytes value, @Nullable Long timestamp, @Nullable Integer ttl) {
    this(name, value, timestamp, ttl, null);
  }

  public Column(Bytes name, Bytes value, long timestamp) {
    this(name, value, timestamp, null);
  }
}
