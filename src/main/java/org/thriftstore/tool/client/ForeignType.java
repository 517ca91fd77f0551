package org.thriftstore.tool.client;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;

/** A class that only the other server has. Its values count as bytes, and it keeps its name. */
public record ForeignType(String className) implements DataType {
  /** The type of that name, whether or not it is known here. */
  public static DataType orKnown(String className) {
    try {
      return TypeParser.parse(className);
    } catch (RequestException e) {
      return new ForeignType(className);
    }
  }

  @Override
  public String shortName() {
    return className;
  }

  @Override
  public void validate(Bytes value) {}

  @Override
  public int compare(Bytes left, Bytes right) {
    return left.compareTo(right);
  }

  @Override
  public void writeSortKey(Bytes value, BytesBuilder out) {
    Types.BYTES.writeSortKey(value, out);
  }

  @Override
  public String format(Bytes value) {
    return Types.BYTES.format(value);
  }

  @Override
  public Bytes parse(String text) {
    return Types.BYTES.parse(text);
  }
}
