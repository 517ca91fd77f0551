package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** A CQL list: each item is the value of a cell that a TimeUUID names. */
public final class ListType extends ElementsType {
  public ListType(DataType items) {
    super("ListType", Kind.LIST, Types.TIME_UUID, items, List.of(items));
  }
}
