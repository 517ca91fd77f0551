package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;

/** A CQL list. Unless frozen, each item is the value of a cell that a TimeUUID names. */
public final class ListType extends ElementsType {
  public ListType(DataType items) {
    this(items, true);
  }

  ListType(DataType items, boolean multiCell) {
    super("ListType", Kind.LIST, List.of(items), multiCell);
  }
}
