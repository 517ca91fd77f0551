package org.thriftstore.cql;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ThriftClient;

/** Sends CQL over Thrift to any server, and gives its answers as text. */
record ScriptConnection(ThriftClient client) implements AutoCloseable {
  static final String REFUSED = "! ";

  /** Makes a keyspace and enters it. */
  ScriptConnection inNewKeyspace(String name) {
    execute(
        "CREATE KEYSPACE "
            + name
            + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    execute("USE " + name);
    return this;
  }

  CqlResult execute(String statement) {
    return client.call(
        new ModernCall.ExecuteCql3Query(
            Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
  }

  /** The rows of a query, without their heading. */
  List<String> rows(String query) {
    return lines(execute(query)).stream().skip(1).toList();
  }

  /** Nothing, or a heading and rows, or one line that starts with {@link #REFUSED}. */
  List<String> answer(String statement) {
    try {
      return lines(execute(statement));
    } catch (ThriftException e) {
      return List.of(REFUSED + e.fault() + ": " + e.why().strip());
    }
  }

  static List<String> lines(CqlResult result) {
    if (result.rows() == null) {
      return List.of();
    }
    if (result.rows().isEmpty()) {
      return List.of("(no rows)");
    }
    Function<Column, DataType> typeOf =
        column -> TypeParser.parse(result.schema().valueTypes().get(column.name()));
    List<String> lines = new ArrayList<>();
    lines.add(
        line(
            result.rows().get(0),
            column ->
                heading(column.name().toUtf8()) + " " + CqlTypes.nameOf(typeOf.apply(column))));
    for (CqlRow row : result.rows()) {
      lines.add(line(row, column -> show(column.value(), typeOf.apply(column))));
    }
    return lines;
  }

  /** Releases differ in how they name the column of a call. */
  private static String heading(String name) {
    return name.contains("(") ? Ascii.toLowerCase(name).replace("system.", "") : name;
  }

  private static String line(CqlRow row, Function<Column, String> cell) {
    return row.columns().stream().map(cell).collect(Collectors.joining(" | "));
  }

  private static String show(Bytes value, DataType type) {
    if (value == null || value.isEmpty()) {
      return value == null ? "null" : "''";
    }
    if (type instanceof FieldsType tuple) {
      List<Bytes> fields = tuple.split(value);
      return IntStream.range(0, fields.size())
          .mapToObj(i -> show(fields.get(i), tuple.fieldTypes().get(i)))
          .collect(Collectors.joining(", ", "(", ")"));
    }
    if (!(type instanceof CollectionType collection)) {
      return type.format(value);
    }
    List<Bytes> parts =
        type.isMultiCell()
            ? CollectionFormat.THRIFT.unpack(value, collection)
            : collection.split(value);
    return IntStream.range(0, parts.size())
        .mapToObj(i -> show(parts.get(i), collection.partType(i)))
        .toList()
        .toString();
  }

  @Override
  public void close() {
    client.close();
  }
}
