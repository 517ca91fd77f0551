package org.thriftstore.tool.shell;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.CqlMetadata;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.ForeignType;
import org.thriftstore.tool.client.Printable;

/** Sends a CQL statement to the server, and prints the rows that come back as a table. */
record CqlRunner(ShellSession connection, Output output) {
  /** One long value must not pad every other row of its column to its length. */
  private static final int MAX_PADDED_WIDTH = 60;

  void run(String statement) {
    connection.forgetSchema();
    CqlResult result = connection.runCql(statement);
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
            .map(ForeignType::orKnown)
            .toList();
    List<List<String>> lines = new ArrayList<>();
    lines.add(names.stream().map(name -> Printable.escape(name.toUtf8())).toList());
    for (CqlRow row : rows) {
      List<String> line = new ArrayList<>();
      for (Column column : row.columns()) {
        line.add(Printable.escape(CqlValues.format(types.get(line.size()), column.value())));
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
}
