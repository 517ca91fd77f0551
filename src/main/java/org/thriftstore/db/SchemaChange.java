package org.thriftstore.db;

import org.jspecify.annotations.Nullable;

/**
 * A change that is in force: to a table, or without one to a keyspace.
 *
 * @param isType whether the name of the table is really that of a user type
 */
public record SchemaChange(Kind kind, String keyspace, @Nullable String table, boolean isType) {
  /** What happened to it. */
  public enum Kind {
    CREATED,
    UPDATED,
    DROPPED
  }

  public SchemaChange(Kind kind, String keyspace, @Nullable String table) {
    this(kind, keyspace, table, false);
  }
}
