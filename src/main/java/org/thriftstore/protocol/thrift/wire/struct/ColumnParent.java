package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A row's columns, or those of one of its super columns. */
public record ColumnParent(
    @Required(3) String columnFamily, @Optional(4) @Nullable Bytes superColumn) {
  public ColumnParent(String columnFamily) {
    this(columnFamily, null);
  }
}
