package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A test of one column's value. */
public record IndexExpression(
    @Required(1) Bytes columnName, @Required(2) IndexOperator op, @Required(3) Bytes value) {}
