package org.thriftstore.cql;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.DataType;

/**
 * A column of a result, or a marker of a prepared statement.
 *
 * @param type a ReversedType where the column is clustered in descending order
 * @param declared null unless this is a column of the table under its own name
 */
public record ColumnSpec(
    String keyspace, String table, String name, DataType type, @Nullable Declared declared) {
  /** What Cassandra tells of a marker beyond its name and type. */
  public record Declared(DeclaredColumn definition, @Nullable Integer componentIndex) {}

  public ColumnSpec(String keyspace, String table, String name, DataType type) {
    this(keyspace, table, name, type, null);
  }

  /** Something else of the same table. */
  public ColumnSpec renamed(String newName, DataType newType) {
    return new ColumnSpec(keyspace, table, newName, newType);
  }

  /** This under the name that a statement gives it. */
  public ColumnSpec aliased(String alias) {
    return renamed(alias, type);
  }

  /** A part of this, named as in {@code key(scores)}. */
  public ColumnSpec part(String kind, DataType partType) {
    return renamed(kind + "(" + name + ")", partType);
  }
}
