package org.thriftstore.model.types;

import org.thriftstore.model.Bytes;

/**
 * A collection or a user type. Unless it is frozen, a column of it is multi-cell: each element or
 * field is a cell, whose name ends in the element's own name.
 */
public interface FreezableType extends DataType {
  /**
   * What names an element: a set's member, a map's key, a TimeUUID in a list, or a field's place as
   * two bytes.
   */
  DataType nameType();

  /** What the cell of the element of this name holds. */
  DataType valueType(Bytes elementName);
}
