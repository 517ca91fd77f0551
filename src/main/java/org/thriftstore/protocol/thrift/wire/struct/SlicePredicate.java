package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/**
 * Columns by their names or by a range.
 *
 * @param withTtlLeft Thriftstore's own field, which other servers skip: whether multiget_slice is
 *     to fill in {@link Column#ttlLeft}
 */
public record SlicePredicate(
    @Optional(1) @Nullable List<Bytes> columnNames,
    @Optional(2) @Nullable SliceRange sliceRange,
    @Optional(value = 100, classic = Optional.Classic.ABSENT) @Nullable Boolean withTtlLeft) {
  public SlicePredicate(@Nullable List<Bytes> columnNames, @Nullable SliceRange sliceRange) {
    this(columnNames, sliceRange, null);
  }

  public SlicePredicate askingTtlLeft() {
    return new SlicePredicate(columnNames, sliceRange, true);
  }

  public static SlicePredicate names(List<Bytes> names) {
    return new SlicePredicate(names, null);
  }

  public static SlicePredicate range(Bytes start, Bytes finish, boolean reversed, int count) {
    return new SlicePredicate(null, new SliceRange(start, finish, reversed, count));
  }

  public static SlicePredicate first(int count) {
    return range(Bytes.EMPTY, Bytes.EMPTY, false, count);
  }
}
