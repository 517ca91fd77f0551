package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** The rows from a key on that pass every test. */
public record IndexClause(
    @Required(1) List<IndexExpression> expressions,
    @Required(2) Bytes startKey,
    @Required(3) int count) {}
