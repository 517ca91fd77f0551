package org.thriftstore.model.types.collection;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;

/**
 * How a whole collection travels as one value: a count of entries, and then each part after its
 * length. An entry of a map has two parts, and one of a set or list has one.
 */
public enum CollectionFormat {
  /** Counts and lengths take two bytes, as they do over Thrift. */
  THRIFT(Short.BYTES),
  /** Counts and lengths take four bytes, as on disk and in the native protocol from version 3. */
  NATIVE(Integer.BYTES);

  private static final int MAX_SHORT_NUMBER = 0xFFFF;

  private final int numberBytes;

  CollectionFormat(int numberBytes) {
    this.numberBytes = numberBytes;
  }

  /**
   * The format of a value that may have either. Nothing follows a two-byte count of zero, so only a
   * native collection of more than 65,535 entries is mistaken.
   */
  public static CollectionFormat of(Bytes value) {
    return value.length() > Short.BYTES && value.unsignedShortAt(0) == 0 ? NATIVE : THRIFT;
  }

  public Bytes pack(List<Bytes> parts, CollectionType type) {
    return pack(parts, type.parameters().size());
  }

  public Bytes pack(List<Bytes> parts, int partsPerEntry) {
    int length = numberBytes;
    for (Bytes part : parts) {
      length = Math.addExact(length, numberBytes + part.length());
    }
    BytesBuilder out = new BytesBuilder(length);
    addNumber(out, parts.size() / partsPerEntry);
    for (Bytes part : parts) {
      addNumber(out, part.length());
      out.add(part);
    }
    return Bytes.wrap(out.array());
  }

  public List<Bytes> unpack(Bytes value, CollectionType type) {
    return unpack(value, type.parameters().size());
  }

  /** The parts of a value, as views of it. */
  public List<Bytes> unpack(Bytes value, int partsPerEntry) {
    long partCount = (long) numberAt(value, 0) * partsPerEntry;
    List<Bytes> parts = new ArrayList<>();
    int position = numberBytes;
    while (parts.size() < partCount) {
      Bytes part = partAt(value, position);
      parts.add(part);
      position += numberBytes + part.length();
    }
    if (position < value.length()) {
      throw RequestException.invalid("Unexpected extraneous bytes after collection value");
    }
    return parts;
  }

  /** The part whose length stands at this position. */
  private Bytes partAt(Bytes value, int position) {
    int start = position + numberBytes;
    int length = numberAt(value, position);
    if (length > value.length() - start) {
      throw cutShort();
    }
    return value.slice(start, start + length);
  }

  private void addNumber(BytesBuilder out, int number) {
    if (this == NATIVE) {
      out.addInt(number);
    } else if (number <= MAX_SHORT_NUMBER) {
      out.addShort(number);
    } else {
      throw RequestException.invalid(
          "Thrift cannot carry a collection of more than 65535 elements, or an element of more"
              + " than 65535 bytes; read it over the native protocol");
    }
  }

  private int numberAt(Bytes value, int position) {
    if (numberBytes > value.length() - position) {
      throw cutShort();
    }
    int number = this == NATIVE ? value.intAt(position) : value.unsignedShortAt(position);
    if (number < 0) {
      throw RequestException.invalid("null is not supported inside collections");
    }
    return number;
  }

  private static RequestException cutShort() {
    return RequestException.invalid("Not enough bytes to read a collection");
  }
}
