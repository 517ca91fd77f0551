package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A prepared statement's id, and its markers. */
public record CqlPreparedResult(
    @Required(1) int itemId,
    @Required(2) int count,
    @Optional(3) @Nullable List<String> variableTypes,
    @Optional(4) @Nullable List<String> variableNames) {}
