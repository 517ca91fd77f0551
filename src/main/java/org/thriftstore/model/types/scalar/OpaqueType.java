package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.ByteOrderedType;

/** A type of a later Cassandra, whose values are kept and handed back as plain bytes. */
public final class OpaqueType extends ByteOrderedType {
  public OpaqueType(String simpleName) {
    super(simpleName);
  }

  @Override
  public void validate(Bytes value) {}
}
