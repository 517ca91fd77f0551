package org.thriftstore.model.schema;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/**
 * A column as CQL sees it.
 *
 * @param name the name as statements and results spell it
 * @param definition made up, if the table does not declare the column
 * @param ordinal its place in {@link CqlView#columns}
 */
public record CqlColumn(String name, DeclaredColumn definition, int ordinal) {
  /** The name as it stands in the catalog and in the names of cells. */
  public Bytes storedName() {
    return definition.name();
  }

  public DataType type() {
    return definition.type();
  }

  public DeclaredColumn.Role role() {
    return definition.role();
  }

  public int position() {
    return definition.position();
  }

  public @Nullable IndexDefinition index() {
    return definition.index();
  }

  public boolean isInPrimaryKey() {
    return role() == DeclaredColumn.Role.PARTITION_KEY || role() == DeclaredColumn.Role.CLUSTERING;
  }

  public boolean isStatic() {
    return role() == DeclaredColumn.Role.STATIC;
  }

  public boolean isMultiCell() {
    return type().isMultiCell();
  }

  @Override
  public String toString() {
    return name;
  }
}
