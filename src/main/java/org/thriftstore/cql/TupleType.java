package org.thriftstore.cql;

import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * The type of one marker for several columns, as in {@code (a, b) > ?}. No column has it. A value
 * is each part after its four-byte length.
 */
public record TupleType(List<DataType> parts) implements DataType {
  private static final String PACKAGE = "org.apache.cassandra.db.marshal.";

  public List<Bytes> split(Bytes value) {
    List<Bytes> values = new ArrayList<>();
    for (int position = 0; position < value.length(); ) {
      if (values.size() == parts.size()) {
        throw invalid("Expected %d elements in value tuple, but got more".formatted(parts.size()));
      }
      Bytes part = CollectionFormat.NATIVE.partAt(value, position);
      values.add(part);
      position += Integer.BYTES + part.length();
    }
    return values;
  }

  @Override
  public String className() {
    return parts.stream()
        .map(DataType::className)
        .collect(joining(",", PACKAGE + "TupleType(", ")"));
  }

  @Override
  public String shortName() {
    return className().replace(PACKAGE, "");
  }

  @Override
  public void validate(Bytes value) {
    List<Bytes> values = split(value);
    for (int i = 0; i < values.size(); i++) {
      parts.get(i).validate(values.get(i));
    }
  }

  @Override
  public int compare(Bytes left, Bytes right) {
    return sortKey(left).compareTo(sortKey(right));
  }

  @Override
  public void writeSortKey(Bytes value, BytesBuilder out) {
    List<Bytes> values = split(value);
    for (int i = 0; i < values.size(); i++) {
      parts.get(i).writeSortKey(values.get(i), out.addByte(1));
    }
    out.addByte(0);
  }

  @Override
  public String format(Bytes value) {
    return Types.BYTES.format(value);
  }

  @Override
  public Bytes parse(String text) {
    Bytes value = Types.BYTES.parse(text);
    validate(value);
    return value;
  }

  private Bytes sortKey(Bytes value) {
    BytesBuilder key = new BytesBuilder();
    writeSortKey(value, key);
    return key.build();
  }
}
