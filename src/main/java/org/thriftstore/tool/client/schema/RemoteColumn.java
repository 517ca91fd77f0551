package org.thriftstore.tool.client.schema;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.DeclaredColumn.Role;

/**
 * A column of a CQL table.
 *
 * @param type a marshal type's name, which is a ReversedType for a descending clustering column
 * @param indexTarget what its index is on, if that is not the column's value
 */
public record RemoteColumn(
    String name,
    String type,
    Role role,
    @Nullable String indexName,
    @Nullable IndexTarget indexTarget) {

  /** The unusual indexes. */
  public enum IndexTarget {
    /** The keys of a map. */
    KEYS,
    /** Whatever a class on the server makes of it. */
    CUSTOM
  }
}
