package org.thriftstore.model.types;

import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** A type whose values sort as unsigned bytes. */
public abstract class ByteOrderedType extends NamedType {
  public ByteOrderedType(String simpleName) {
    super(simpleName);
  }

  public ByteOrderedType(String simpleName, Stream<String> parameters) {
    super(simpleName, parameters);
  }

  @Override
  public final int compare(Bytes left, Bytes right) {
    return left.compareTo(right);
  }

  @Override
  public final void writeSortKey(Bytes value, BytesBuilder out) {
    SortKeys.writeEscaped(value, out);
  }
}
