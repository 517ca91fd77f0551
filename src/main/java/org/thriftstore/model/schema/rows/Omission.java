package org.thriftstore.model.schema.rows;

import com.google.common.base.Ascii;

/**
 * A part of a Cassandra schema that cannot be served.
 *
 * @param name within the keyspace: a table's, an index's, a view's and so on, or {@code
 *     table.trigger}, or {@code table.validators}
 * @param reason completes "because"
 */
public record Omission(Kind kind, String keyspace, String name, String reason) {
  /** What is left out. */
  public enum Kind {
    /** The table, with its data. */
    TABLE,
    /** Only the checks of values. The table is there, with BytesType for what is unknown. */
    VALIDATORS,
    INDEX,
    /** Only its running. The table still lists it. */
    TRIGGER,
    TYPE,
    VIEW,
    FUNCTION,
    AGGREGATE
  }

  public String qualifiedName() {
    return keyspace + "." + name;
  }

  @Override
  public String toString() {
    return "%s %s: %s".formatted(Ascii.toLowerCase(kind.name()), qualifiedName(), reason);
  }
}
