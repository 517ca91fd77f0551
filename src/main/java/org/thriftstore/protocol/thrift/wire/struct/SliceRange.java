package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** The names from start to finish, both included. An empty one is no bound. */
public record SliceRange(
    @Required(1) Bytes start,
    @Required(2) Bytes finish,
    @Required(3) boolean reversed,
    @Required(4) int count) {}
