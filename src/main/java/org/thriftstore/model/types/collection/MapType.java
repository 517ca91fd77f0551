package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;

/** A CQL map. Unless frozen, each entry is a cell. */
public final class MapType extends ElementsType {
  public MapType(DataType keys, DataType values) {
    this(keys, values, true);
  }

  MapType(DataType keys, DataType values, boolean multiCell) {
    super("MapType", Kind.MAP, List.of(keys, values), multiCell);
  }
}
