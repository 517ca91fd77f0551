package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** A CQL set: each member is the name of a cell that holds nothing. */
public final class SetType extends ElementsType {
  public SetType(DataType members) {
    super("SetType", Kind.SET, members, Types.BYTES, List.of(members));
  }
}
