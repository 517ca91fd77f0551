package org.thriftstore.model.types.composite;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;

/** Steps through the components of a composite value, checking its framing on the way. */
public final class ComponentReader {
  private final Bytes composite;
  private int position;
  private int index = -1;
  private Bytes value = Bytes.EMPTY;
  private byte end;

  public ComponentReader(Bytes composite, int start) {
    this.composite = composite;
    this.position = start;
  }

  boolean hasMore() {
    return position < composite.length();
  }

  /** The number of the component that comes next, from zero. */
  int nextIndex() {
    return index + 1;
  }

  /** Reads a component's length, value and end-of-component byte. */
  void readComponent() {
    value = readBytes(readShort("value size"), "value");
    require(1, "the end-of-component byte");
    end = composite.byteAt(position++);
    index++;
  }

  /** The last component read, or empty before the first. */
  Bytes value() {
    return value;
  }

  byte end() {
    return end;
  }

  int readShort(String what) {
    require(2, what);
    position += 2;
    return composite.unsignedShortAt(position - 2);
  }

  Bytes readBytes(int count, String what) {
    require(count, what);
    position += count;
    return composite.slice(position - count, position);
  }

  private void require(int count, String what) {
    if (count > composite.length() - position) {
      throw RequestException.invalid(
          "Not enough bytes to read " + what + " of component " + nextIndex());
    }
  }
}
