package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** Several ranges of one row. */
public record MultiSliceRequest(
    @Optional(1) @Nullable Bytes key,
    @Optional(2) @Nullable ColumnParent columnParent,
    @Optional(3) @Nullable List<ColumnSlice> columnSlices,
    @Optional(4) @Default("false") boolean reversed,
    @Optional(5) @Default("1000") int count,
    @Optional(6) @Default("ONE") ConsistencyLevel consistencyLevel) {}
