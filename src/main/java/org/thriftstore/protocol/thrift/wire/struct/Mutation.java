package org.thriftstore.protocol.thrift.wire.struct;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** One write or one deletion of a batch. */
public record Mutation(
    @Optional(1) @Nullable ColumnOrSuperColumn columnOrSupercolumn,
    @Optional(2) @Nullable Deletion deletion) {
  public static Mutation of(ColumnOrSuperColumn column) {
    return new Mutation(column, null);
  }

  public static Mutation of(Column column) {
    return of(ColumnOrSuperColumn.of(column));
  }

  public static Mutation of(Deletion deletion) {
    return new Mutation(null, deletion);
  }
}
