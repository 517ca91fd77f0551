package org.thriftstore.cql.version2;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * The result of a SELECT. Each row has columns of its own.
 *
 * @param nameTypes of the columns whose names are not of the default type
 * @param valueTypes of the declared columns that the rows have
 */
public record Cql2Rows(
    List<Row> rows,
    Map<Bytes, DataType> nameTypes,
    Map<Bytes, DataType> valueTypes,
    DataType defaultNameType,
    DataType defaultValueType) {

  /** A row key and its columns, in the order asked for. */
  public record Row(Bytes key, List<Field> fields) {}

  /** A column, which has no value if it was asked for by name and the row lacks it. */
  public record Field(Bytes name, @Nullable Bytes value, @Nullable Long timestamp) {}

  static Cql2Rows ofCount(long count) {
    Bytes name = Bytes.utf8("count");
    Row row = new Row(name, List.of(new Field(name, Bytes.ofLong(count), null)));
    return new Cql2Rows(List.of(row), Map.of(), Map.of(), Types.ASCII, Types.LONG);
  }
}
