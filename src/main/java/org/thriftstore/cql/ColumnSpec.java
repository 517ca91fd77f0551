package org.thriftstore.cql;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.DataType;

/**
 * A column of a result, or a marker of a prepared statement.
 *
 * @param type a ReversedType where the column is clustered in descending order
 */
public record ColumnSpec(String keyspace, String table, String name, DataType type, Origin origin) {
  /** What Cassandra tells of a marker beyond its name and type. */
  public sealed interface Origin {}

  /** Something that is not a column of the table under its own name. */
  public enum Derived implements Origin {
    PLAIN,
    /** A collection that is never stored, such as the list after IN. Cassandra calls it frozen. */
    OPERAND
  }

  /** A column of the table. */
  public record Declared(DeclaredColumn definition, @Nullable Integer componentIndex)
      implements Origin {}

  public ColumnSpec(String keyspace, String table, String name, DataType type) {
    this(keyspace, table, name, type, Derived.PLAIN);
  }

  /** Something else of the same table. */
  public ColumnSpec renamed(String newName, DataType newType) {
    return new ColumnSpec(keyspace, table, newName, newType);
  }

  /** This under the name that a statement gives it. */
  public ColumnSpec aliased(String alias) {
    return origin == Derived.OPERAND ? operand(alias, type) : renamed(alias, type);
  }

  /** A collection that only says what to do with this. */
  public ColumnSpec operand(String newName, DataType collection) {
    return new ColumnSpec(keyspace, table, newName, collection, Derived.OPERAND);
  }

  /** A part of this, named as in {@code key(scores)}. */
  public ColumnSpec part(String kind, DataType partType) {
    return renamed(kind + "(" + name + ")", partType);
  }
}
