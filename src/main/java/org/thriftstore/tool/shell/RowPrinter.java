package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.tool.shell.Spellings.Part;
import org.thriftstore.tool.shell.Spellings.Spelling;

/** Prints columns and rows in cassandra-cli's layout, which scripts may search. */
record RowPrinter(Spelling spelling, Output output) {
  void printRows(List<KeySlice> rows) {
    for (KeySlice row : rows) {
      output.line("-------------------");
      output.line("RowKey: " + spelling.format(Part.KEYS, row.key()));
      row.columns().forEach(this::print);
    }
    output.line("");
    output.line(rows.size() + (rows.size() > 1 ? " Rows" : " Row") + " Returned.");
  }

  void print(ColumnOrSuperColumn item) {
    if (item.column() != null) {
      output.line("=> " + describe(item.column()));
    } else if (item.counterColumn() != null) {
      output.line("=> " + describe(item.counterColumn()));
    } else {
      List<String> parts =
          item.superColumn() != null
              ? item.superColumn().columns().stream().map(this::describe).toList()
              : requireNonNull(item.counterSuperColumn()).columns().stream()
                  .map(this::describe)
                  .toList();
      output.line("=> (super_column=" + spelling.format(Part.COMPARATOR, item.name()) + ",");
      for (int i = 0; i < parts.size(); i++) {
        output.line("     " + parts.get(i) + (i == parts.size() - 1 ? ")" : ""));
      }
    }
  }

  private String describe(Column column) {
    return "(name=%s, value=%s, timestamp=%s%s)"
        .formatted(
            spelling.format(spelling.columnNames(), column.name()),
            spelling.formatValue(column.name(), requireNonNullElse(column.value(), Bytes.EMPTY)),
            column.timestamp(),
            column.ttl() == null ? "" : ", ttl=" + column.ttl());
  }

  private String describe(CounterColumn counter) {
    return "(counter=%s, value=%s)"
        .formatted(spelling.format(spelling.columnNames(), counter.name()), counter.value());
  }
}
