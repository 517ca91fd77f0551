package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;

/** A CQL set. Unless frozen, each member is the name of a cell that holds nothing. */
public final class SetType extends ElementsType {
  public SetType(DataType members) {
    this(members, true);
  }

  SetType(DataType members, boolean multiCell) {
    super("SetType", Kind.SET, List.of(members), multiCell);
  }
}
