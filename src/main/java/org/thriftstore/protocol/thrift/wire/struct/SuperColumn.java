package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A named group of columns. */
public record SuperColumn(@Required(1) Bytes name, @Required(2) List<Column> columns) {}
