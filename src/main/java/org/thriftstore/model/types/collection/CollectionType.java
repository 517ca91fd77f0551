package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;

/**
 * A CQL set, list or map, frozen or not. Its parts are a set's members, a list's items, or a map's
 * keys and values by turns.
 */
public interface CollectionType extends FreezableType {
  /** The three collections. */
  enum Kind {
    SET,
    LIST,
    MAP
  }

  Kind kind();

  /** What an element's cell holds: a list's item, a map's value, or nothing in a set. */
  DataType valueType();

  @Override
  default DataType valueType(Bytes elementName) {
    return valueType();
  }

  /** The types between its angle brackets: two for a map, and otherwise one. */
  List<DataType> parameters();

  /** The same kind of collection of other types, frozen if this is. */
  CollectionType withParameters(List<DataType> parameters);

  @Override
  CollectionType frozen();

  /** The type of the part at this place. */
  default DataType partType(int place) {
    return parameters().get(place % parameters().size());
  }

  /** The parts of a whole value, as views of it. */
  List<Bytes> split(Bytes value);

  /** A whole value of these parts, in the order given. */
  Bytes join(List<Bytes> parts);
}
