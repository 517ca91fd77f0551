package org.thriftstore.model.types.collection;

import java.util.List;
import org.thriftstore.model.types.DataType;

/** A CQL map: each entry is a cell. */
public final class MapType extends ElementsType {
  public MapType(DataType keys, DataType values) {
    super("MapType", Kind.MAP, keys, values, List.of(keys, values));
  }
}
