package org.thriftstore.model.schema;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/**
 * A declared column: one of Thrift's column_metadata, or a column of a CQL table.
 *
 * @param name UTF-8 text, except that a Thrift column is named by its cell's (or subcolumn's) name
 * @param position its place in the partition key or among the clustering columns, otherwise 0
 */
public record DeclaredColumn(
    Bytes name, DataType type, Role role, int position, @Nullable IndexDefinition index) {

  /** The part that a column plays in its table. */
  public enum Role {
    PARTITION_KEY,
    CLUSTERING,
    REGULAR,
    STATIC,
    /** The value of each cell of a dense table. */
    COMPACT_VALUE
  }

  public static DeclaredColumn regular(Bytes name, DataType type) {
    return new DeclaredColumn(name, type, Role.REGULAR, 0, null);
  }

  public DeclaredColumn withIndex(@Nullable IndexDefinition newIndex) {
    return new DeclaredColumn(name, type, role, position, newIndex);
  }

  public DeclaredColumn withType(DataType newType) {
    return new DeclaredColumn(name, newType, role, position, index);
  }
}
