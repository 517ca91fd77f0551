package org.thriftstore.model.types.tuple;

import java.util.List;
import org.thriftstore.model.types.DataType;

/** A CQL tuple, which is always frozen. It is also the type of the marker in {@code (a, b) > ?}. */
public final class TupleType extends FieldsType {
  public TupleType(List<DataType> fieldTypes) {
    super("TupleType", withinLimit(fieldTypes).stream().map(DataType::nestedName), fieldTypes);
  }
}
