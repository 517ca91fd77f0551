package org.thriftstore.model.schema;

/** How a table lays its columns out as cell names. These are the layouts of Cassandra 2.1. */
public enum Layout {
  /** A cell's name is its clustering values, and each cell is one CQL row. */
  DENSE,
  /** A cell's name is a column's name, and each partition is one CQL row. */
  FLAT,
  /** A cell's name is a composite of a super column's name and a subcolumn's. */
  SUPER,
  /**
   * A CQL3 table that is not compact. A cell's name is a composite of the clustering values, a
   * column's name (empty for the row marker) and, in a multi-cell column, an element's name.
   */
  CQL
}
