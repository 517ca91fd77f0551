package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** Columns by their names or by a range. */
public record SlicePredicate(
    @Optional(1) @Nullable List<Bytes> columnNames, @Optional(2) @Nullable SliceRange sliceRange) {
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
