package org.thriftstore.model.types.collection;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  /** A whole value of valid parts, with members and keys sorted. Of equal keys, the last wins. */
  default Bytes joinSorted(List<Bytes> parts) {
    if (kind() == Kind.LIST) {
      return join(parts);
    }
    Map<Bytes, List<Bytes>> entries = new TreeMap<>(nameType());
    for (List<Bytes> entry : Lists.partition(parts, parameters().size())) {
      entries.put(entry.get(0), entry);
    }
    return join(Lists.newArrayList(Iterables.concat(entries.values())));
  }
}
