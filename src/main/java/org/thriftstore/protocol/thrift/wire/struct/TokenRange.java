package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A part of the ring, and the nodes that serve it. */
public record TokenRange(
    @Required(1) String startToken,
    @Required(2) String endToken,
    @Required(3) List<String> endpoints,
    @Optional(value = 4, classic = Optional.Classic.ABSENT) @Nullable List<String> rpcEndpoints,
    @Optional(value = 5, classic = Optional.Classic.ABSENT)
        @Nullable List<EndpointDetails> endpointDetails) {}
