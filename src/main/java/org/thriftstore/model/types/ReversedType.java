package org.thriftstore.model.types;

import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/** Another type in the opposite order. The empty value then sorts last. */
public final class ReversedType extends NamedType {
  private final DataType base;

  public ReversedType(DataType base) {
    super("ReversedType", Stream.of(base.className()));
    this.base = base;
  }

  @Override
  public DataType unreversed() {
    return base;
  }

  @Override
  public void validate(Bytes value) {
    base.validate(value);
  }

  @Override
  public int compare(Bytes left, Bytes right) {
    return base.compare(right, left);
  }

  @Override
  public void writeSortKey(Bytes value, BytesBuilder out) {
    int start = out.length();
    base.writeSortKey(value, out);
    SortKeys.invertFrom(start, out);
  }

  @Override
  public String format(Bytes value) {
    return base.format(value);
  }

  @Override
  public Bytes parse(String text) {
    return base.parse(text);
  }

  @Override
  public boolean canReplace(DataType previous) {
    return previous instanceof ReversedType that && base.canReplace(that.base);
  }

  @Override
  public boolean canReadValuesOf(DataType previous) {
    return base.canReadValuesOf(previous);
  }
}
