package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** What a CQL statement gave. */
public record CqlResult(
    @Required(1) CqlResultType type,
    @Optional(2) @Nullable List<CqlRow> rows,
    @Optional(3) @Nullable Integer num,
    @Optional(4) @Nullable CqlMetadata schema) {}
