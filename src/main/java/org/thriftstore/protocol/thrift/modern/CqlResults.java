package org.thriftstore.protocol.thrift.modern;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.version2.Cql2Rows;
import org.thriftstore.db.ClientTraits;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResultType;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;

/** The results of each version of CQL as Thrift's struct. */
final class CqlResults {
  private static final CqlResult VOID = new CqlResult(CqlResultType.VOID, null, null, null);
  private static final String NAME_TYPE = "UTF8Type";

  private CqlResults() {}

  static CqlResult ofCql3(Result result, Function<DataType, String> typeName) {
    return result instanceof Result.Rows rows ? ofRows(rows, typeName, -1) : VOID;
  }

  /** Cassandra 1.1 gave each row its key, which is known here if it was selected. */
  static CqlResult ofEarlyCql3(Result result, @Nullable String keyColumn) {
    if (!(result instanceof Result.Rows rows)) {
      return VOID;
    }
    int keyPlace = Iterables.indexOf(rows.columns(), column -> column.name().equals(keyColumn));
    return ofRows(rows, CqlResults::earlyName, keyPlace);
  }

  private static CqlResult ofRows(
      Result.Rows rows, Function<DataType, String> typeName, int keyPlace) {
    List<Bytes> names = new ArrayList<>();
    Map<Bytes, String> nameTypes = new LinkedHashMap<>();
    Map<Bytes, String> valueTypes = new LinkedHashMap<>();
    for (ColumnSpec column : rows.columns()) {
      Bytes name = Bytes.utf8(column.name());
      names.add(name);
      nameTypes.put(name, NAME_TYPE);
      valueTypes.put(name, typeName.apply(column.type().unreversed()));
    }
    return new CqlResult(
        CqlResultType.ROWS,
        Lists.transform(rows.rows(), values -> row(names, values, keyPlace)),
        null,
        new CqlMetadata(nameTypes, valueTypes, NAME_TYPE, NAME_TYPE));
  }

  private static CqlRow row(List<Bytes> names, List<@Nullable Bytes> values, int keyPlace) {
    List<Column> columns = new ArrayList<>(names.size());
    for (Bytes name : names) {
      columns.add(new Column(name, values.get(columns.size()), null, null));
    }
    Bytes key = keyPlace < 0 ? null : values.get(keyPlace);
    return new CqlRow(key == null ? Bytes.EMPTY : key, columns);
  }

  static CqlResult ofCql2(@Nullable Cql2Rows rows) {
    if (rows == null) {
      return VOID;
    }
    return new CqlResult(
        CqlResultType.ROWS,
        Lists.transform(
            rows.rows(),
            row -> new CqlRow(row.key(), Lists.transform(row.fields(), CqlResults::column))),
        null,
        new CqlMetadata(
            Maps.transformValues(rows.nameTypes(), CqlResults::earlyName),
            Maps.transformValues(rows.valueTypes(), CqlResults::earlyName),
            earlyName(rows.defaultNameType()),
            earlyName(rows.defaultValueType())));
  }

  private static Column column(Cql2Rows.Field field) {
    return new Column(field.name(), field.value(), field.timestamp(), null);
  }

  /** Releases before 1.2 tell nothing of a type's parameters. */
  static String earlyName(DataType type) {
    String name = type.shortName();
    int bracket = name.indexOf('(');
    return ClientTraits.withDateType(bracket < 0 ? name : name.substring(0, bracket));
  }
}
