package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A row, a super column or a column. */
public record ColumnPath(
    @Required(3) String columnFamily,
    @Optional(4) @Nullable Bytes superColumn,
    @Optional(5) @Nullable Bytes column) {}
