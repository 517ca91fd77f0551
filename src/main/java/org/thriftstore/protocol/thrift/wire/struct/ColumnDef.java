package org.thriftstore.protocol.thrift.wire.struct;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A declared column, perhaps with an index. */
public record ColumnDef(
    @Required(1) Bytes name,
    @Required(2) String validationClass,
    @Optional(3) @Nullable IndexType indexType,
    @Optional(4) @Nullable String indexName,
    @Optional(5) @Nullable Map<String, String> indexOptions) {
  public ColumnDef(Bytes name, String validationClass) {
    this(name, validationClass, null, null, null);
  }
}
