package org.thriftstore.model.types.collection;

import org.thriftstore.model.types.DataType;

/** A CQL set, list or map. Each element is a cell whose name ends in the element's own name. */
public interface CollectionType extends DataType {
  /** The three collections. */
  enum Kind {
    SET,
    LIST,
    MAP
  }

  Kind kind();

  /** What names an element: a set's member, a map's key, or a TimeUUID in a list. */
  DataType nameType();

  /** What an element's cell holds: a list's item, a map's value, or nothing in a set. */
  DataType valueType();
}
