package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** Whether a conditional write happened and, if not, the columns that were there. */
public record CasResult(
    @Required(1) boolean success, @Optional(2) @Nullable List<Column> currentValues) {}
