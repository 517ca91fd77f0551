package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** Deletes a row, a super column, or the columns of either that the predicate selects. */
public record Deletion(
    @Optional(value = 1, classic = Optional.Classic.REQUIRED) @Nullable Long timestamp,
    @Optional(2) @Nullable Bytes superColumn,
    @Optional(3) @Nullable SlicePredicate predicate) {}
