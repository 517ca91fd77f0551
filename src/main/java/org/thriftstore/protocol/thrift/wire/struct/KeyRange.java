package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** Rows between two keys, both included, or after one token and up to another. */
public record KeyRange(
    @Optional(1) @Nullable Bytes startKey,
    @Optional(2) @Nullable Bytes endKey,
    @Optional(3) @Nullable String startToken,
    @Optional(4) @Nullable String endToken,
    @Required(5) int count,
    @Optional(value = 6, classic = Optional.Classic.ABSENT)
        @Nullable List<IndexExpression> rowFilter) {
  public static KeyRange keys(Bytes start, Bytes end, int count) {
    return new KeyRange(start, end, null, null, count, null);
  }

  public static KeyRange tokens(String start, String end, int count) {
    return new KeyRange(null, null, start, end, count, null);
  }
}
