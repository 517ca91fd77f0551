package org.thriftstore.tool.shell;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.schema.Printable;
import org.thriftstore.tool.client.schema.TableTypes;

/** Sends a CQL statement to the server, and prints the rows that come back as a table. */
record CqlRunner(ShellSession connection, Output output) {
  /** One long value must not pad every other row of its column to its length. */
  private static final int MAX_PADDED_WIDTH = 60;

  void run(String statement) {
    connection.forgetSchema();
    CqlResult result =
        connection.call(
            new ModernCall.ExecuteCql3Query(
                Bytes.utf8(statement), Compression.NONE, connection.consistency()));
    List<CqlRow> rows = result.rows();
    CqlMetadata schema = result.schema();
    if (rows == null || schema == null) {
      return;
    }
    if (!rows.isEmpty()) {
      printTable(rows, schema);
    }
    output.line("(" + rows.size() + (rows.size() == 1 ? " row)" : " rows)"));
  }

  private void printTable(List<CqlRow> rows, CqlMetadata schema) {
    List<Bytes> names = rows.get(0).columns().stream().map(Column::name).toList();
    List<DataType> types =
        names.stream()
            .map(name -> schema.valueTypes().getOrDefault(name, schema.defaultValueType()))
            .map(TableTypes::orBytes)
            .toList();
    List<List<String>> lines = new ArrayList<>();
    lines.add(names.stream().map(name -> Printable.escape(name.toUtf8())).toList());
    for (CqlRow row : rows) {
      List<String> line = new ArrayList<>();
      for (Column column : row.columns()) {
        line.add(Printable.escape(format(types.get(line.size()), column.value())));
      }
      lines.add(line);
    }
    int[] widths = new int[names.size()];
    for (List<String> line : lines) {
      for (int i = 0; i < line.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(line.get(i).length(), MAX_PADDED_WIDTH));
      }
    }
    printLine(lines.get(0), widths, ' ', '|');
    printLine(names.stream().map(name -> "").toList(), widths, '-', '+');
    lines.stream().skip(1).forEach(line -> printLine(line, widths, ' ', '|'));
    output.line("");
  }

  private void printLine(List<String> texts, int[] widths, char filler, char separator) {
    StringJoiner line = new StringJoiner(String.valueOf(separator));
    for (int i = 0; i < texts.size(); i++) {
      line.add(filler + Strings.padEnd(texts.get(i), widths[i], filler) + filler);
    }
    output.line(line.toString().stripTrailing());
  }

  private static String format(DataType type, @Nullable Bytes value) {
    if (value == null) {
      return "null";
    }
    if (type instanceof CollectionType collection && !value.isEmpty()) {
      return formatCollection(collection, value);
    }
    return type.unreversed().equals(Types.BYTES)
        ? value.toString()
        : TableTypes.format(type, value);
  }

  /** Over Thrift, a collection has a two-byte count and each item a two-byte length. */
  private static String formatCollection(CollectionType type, Bytes value) {
    List<DataType> itemTypes =
        switch (type.kind()) {
          case SET -> List.of(type.nameType());
          case LIST -> List.of(type.valueType());
          case MAP -> List.of(type.nameType(), type.valueType());
        };
    boolean isList = type.kind() == CollectionType.Kind.LIST;
    StringJoiner elements = new StringJoiner(", ", isList ? "[" : "{", isList ? "]" : "}");
    int position = 2;
    while (position < value.length()) {
      StringJoiner element = new StringJoiner(": ");
      for (DataType itemType : itemTypes) {
        int end = position + 2 + value.unsignedShortAt(position);
        String item = format(itemType, value.slice(position + 2, end));
        boolean isText = itemType.equals(Types.UTF8) || itemType.equals(Types.ASCII);
        element.add(isText ? "'" + item.replace("'", "''") + "'" : item);
        position = end;
      }
      elements.add(element.toString());
    }
    return elements.toString();
  }
}
