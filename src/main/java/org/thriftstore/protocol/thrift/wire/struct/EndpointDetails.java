package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** Where a node stands. */
public record EndpointDetails(
    @Optional(1) @Nullable String host,
    @Optional(2) @Nullable String datacenter,
    @Optional(3) @Nullable String rack) {}
