package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A range of tokens, with about how many rows it holds. */
public record CfSplit(
    @Required(1) String startToken, @Required(2) String endToken, @Required(3) long rowCount) {}
