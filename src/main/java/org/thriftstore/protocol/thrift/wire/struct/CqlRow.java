package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** One row of a CQL result. */
public record CqlRow(@Required(1) Bytes key, @Required(2) List<Column> columns) {}
