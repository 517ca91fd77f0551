package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.tool.client.CqlDefinitions;
import org.thriftstore.tool.client.PrivateFiles;

/** Runs one COPY: moves a table's CQL rows from or to a CSV file. */
final class CsvCopy {
  private static final int PAGE_ROWS = 1000;
  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private final Shell shell;
  private final ShellSession connection;
  private final CopyStatement statement;
  private final Output output;
  private long rows;

  CsvCopy(Shell shell, CopyStatement statement, Output output) {
    this.shell = shell;
    this.connection = shell.connection();
    this.statement = statement;
    this.output = output;
  }

  void run() {
    Path file = statement.file();
    try {
      if (statement.isImport()) {
        // The data is taken first, so that no failure leaves it to be run as statements.
        try (BufferedReader text =
            file == null
                ? new BufferedReader(new StringReader(shell.readData()))
                : Files.newBufferedReader(file, statement.encoding())) {
          load(view(), text);
        }
        output.line(rows + " rows imported.");
      } else if (file == null) {
        save(view(), line -> output.line(line));
      } else {
        save(view(), file);
        output.line(rows + " rows exported.");
      }
    } catch (IOException e) {
      throw CqlshCommands.cannotUse(requireNonNullElse(file, "The data"), e);
    } catch (UncheckedIOException e) {
      throw CqlshCommands.cannotUse(
          requireNonNullElse(file, "The data"), requireNonNull(e.getCause()));
    }
  }

  private CqlView view() {
    String keyspace =
        statement.keyspace() == null ? connection.requireKeyspace() : statement.keyspace();
    Table table =
        connection.schemaOf(connection.keyspaceNamed(keyspace)).tables().get(statement.table());
    if (table == null) {
      throw new StatementException(
          "Table '" + statement.table() + "' not found in keyspace " + keyspace);
    }
    return new CqlView(table);
  }

  private List<CqlColumn> columnsOf(CqlView view) {
    List<CqlColumn> columns = new ArrayList<>();
    for (String name : statement.columns()) {
      CqlColumn column = view.column(name);
      if (column == null) {
        throw new StatementException(
            "Table '" + statement.table() + "' has no column '" + name + "'");
      }
      columns.add(column);
    }
    return columns.isEmpty() ? view.visibleColumns() : columns;
  }

  private void load(CqlView view, BufferedReader text) throws IOException {
    List<CqlColumn> columns = columnsOf(view);
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    for (CSVRecord record :
        Iterables.skip(statement.format().parse(text), statement.hasHeader() ? 1 : 0)) {
      try {
        if (record.size() != columns.size()) {
          throw new StatementException(
              "it has " + record.size() + " fields, not " + columns.size());
        }
        connection.runCql(writeOf(view.table(), columns, record));
        rows++;
      } catch (StatementException | ThriftException e) {
        throw new StatementException(
            "Record %d: %s. The %d rows before it were imported"
                .formatted(record.getRecordNumber(), Shell.explain(e), rows));
      }
    }
  }

  /** As in cqlsh, a counter's field is added to it. */
  private static String writeOf(Table table, List<CqlColumn> columns, CSVRecord record) {
    List<String> literals = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    List<String> additions = new ArrayList<>();
    for (CqlColumn column : columns) {
      String field = record.get(literals.size());
      String literal =
          field == null || (field.isEmpty() && !isText(column))
              ? "null"
              : CqlValues.toLiteral(column.type(), field);
      literals.add(literal);
      String name = CqlNames.quoted(column.name());
      if (column.isInPrimaryKey()) {
        conditions.add(name + " = " + literal);
      } else if (!literal.equals("null")) {
        additions.add(name + " = " + name + " + " + literal);
      }
    }
    String name = CqlDefinitions.nameOf(table);
    if (table.isCounter()) {
      return "UPDATE %s SET %s WHERE %s"
          .formatted(name, String.join(", ", additions), String.join(" AND ", conditions));
    }
    // A partition with only static columns is exported as a row of nulls, which cannot be inserted.
    boolean isStaticOnly =
        columns.stream().anyMatch(CqlColumn::isStatic)
            && columns.stream()
                .filter(CsvCopy::isOfRow)
                .allMatch(it -> literals.get(columns.indexOf(it)).equals("null"));
    List<CqlColumn> written = columns.stream().filter(it -> !isStaticOnly || !isOfRow(it)).toList();
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(
            name,
            CqlDefinitions.namesOf(written),
            written.stream().map(it -> literals.get(columns.indexOf(it))).collect(joining(", ")));
  }

  private static boolean isOfRow(CqlColumn column) {
    return !column.isStatic() && column.role() != Role.PARTITION_KEY;
  }

  private static boolean isText(CqlColumn column) {
    return List.of(Types.UTF8, Types.ASCII).contains(column.type().unreversed());
  }

  /** Replaces the file only when the new one is whole. */
  private void save(CqlView view, Path file) throws IOException {
    PrivateFiles.replace(
        file,
        stream -> {
          Writer text =
              new BufferedWriter(new OutputStreamWriter(stream, statement.encoding().newEncoder()));
          save(view, line -> text.append(line).append("\r\n"));
          text.flush();
        });
  }

  private interface Lines {
    void add(String line) throws IOException;
  }

  /** Thrift has no pages, so each query goes on from a token, and a partition is read whole. */
  private void save(CqlView view, Lines lines) throws IOException {
    List<CqlColumn> columns = columnsOf(view);
    if (statement.hasHeader()) {
      lines.add(lineOf(Lists.transform(columns, CqlColumn::name)));
    }
    List<CqlColumn> selected = new ArrayList<>(view.partitionKey());
    selected.addAll(columns);
    int keySize = view.partitionKey().size();
    String select =
        "SELECT %s FROM %s"
            .formatted(CqlDefinitions.namesOf(selected), CqlDefinitions.nameOf(view.table()));
    String token = "token(" + CqlDefinitions.namesOf(view.partitionKey()) + ")";
    String bound = "token(" + String.join(", ", Collections.nCopies(keySize, "?")) + ")";
    List<CqlRow> page = select(select + " LIMIT " + PAGE_ROWS, List.of());
    while (!page.isEmpty()) {
      List<Bytes> lastKey = keyOf(page.get(page.size() - 1), keySize);
      List<CqlRow> whole = new ArrayList<>(page);
      whole.removeIf(row -> keyOf(row, keySize).equals(lastKey));
      whole.addAll(
          select(
              "%s WHERE %s >= %s AND %2$s <= %3$s LIMIT %d"
                  .formatted(select, token, bound, Integer.MAX_VALUE - 1),
              Stream.concat(lastKey.stream(), lastKey.stream()).toList()));
      for (CqlRow row : whole) {
        List<@Nullable String> fields = new ArrayList<>();
        for (CqlColumn column : columns) {
          Bytes value = row.columns().get(keySize + fields.size()).value();
          fields.add(value == null ? null : CqlValues.format(column.type(), value));
        }
        lines.add(lineOf(fields));
        rows++;
      }
      page =
          select("%s WHERE %s > %s LIMIT %d".formatted(select, token, bound, PAGE_ROWS), lastKey);
    }
  }

  private static List<Bytes> keyOf(CqlRow row, int size) {
    return row.columns().stream()
        .limit(size)
        .map(it -> requireNonNullElse(it.value(), Bytes.EMPTY))
        .toList();
  }

  private List<CqlRow> select(String query, List<Bytes> values) {
    int id =
        connection
            .call(new ModernCall.PrepareCql3Query(Bytes.utf8(query), Compression.NONE))
            .itemId();
    return requireNonNullElse(
        connection
            .call(new ModernCall.ExecutePreparedCql3Query(id, values, connection.consistency()))
            .rows(),
        List.of());
  }

  private String lineOf(List<? extends @Nullable String> fields) throws IOException {
    CSVFormat quoting = statement.format();
    CSVFormat plain = quoting.builder().setQuoteMode(QuoteMode.MINIMAL).build();
    StringBuilder line = new StringBuilder();
    boolean isFirst = true;
    for (String field : fields) {
      (statement.nullText().equals(field) ? quoting : plain).print(field, line, isFirst);
      isFirst = false;
    }
    return line.toString();
  }
}
