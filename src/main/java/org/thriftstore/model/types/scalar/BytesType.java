package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.ByteOrderedType;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** Any bytes, spelt in hexadecimal. */
public final class BytesType extends ByteOrderedType {
  public BytesType() {
    super("BytesType");
  }

  @Override
  public void validate(Bytes value) {}

  @Override
  public boolean canReplace(DataType previous) {
    return equals(previous) || Types.UTF8.canReplace(previous);
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return true;
  }
}
