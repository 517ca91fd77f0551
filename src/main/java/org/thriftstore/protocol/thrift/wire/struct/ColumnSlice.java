package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** One range of names in a {@link MultiSliceRequest}. */
public record ColumnSlice(
    @Optional(1) @Nullable Bytes start, @Optional(2) @Nullable Bytes finish) {}
