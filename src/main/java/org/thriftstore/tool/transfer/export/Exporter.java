package org.thriftstore.tool.transfer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.modern.KsDefs;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.client.PrivateFiles;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableProgress;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.ThriftNames;
import org.thriftstore.tool.transfer.remote.ThriftRows;

/** Writes a server's schema and data as JSON Lines. */
public record Exporter(Remote source, Expiry expiry, Report report) {
  /** Replaces the file only when the export is whole. A new file is for its owner's eyes only. */
  public void export(TableSelection selection, Path file) throws IOException {
    InputFile.requireNoDirectory(file);
    Totals totals = new Totals();
    PrivateFiles.replace(file, output -> totals.add(write(selection, output)));
    totals.conclude("Exported", report);
  }

  /** Leaves the stream open. */
  public void export(TableSelection selection, OutputStream output) throws IOException {
    write(selection, output).conclude("Exported", report);
  }

  private Totals write(TableSelection selection, OutputStream output) throws IOException {
    List<Keyspace> keyspaces = new RemoteSchema(source).readToMove(selection, report::line);
    Writer lines = new BufferedWriter(new OutputStreamWriter(output, UTF_8), 1 << 16);
    String now = Instant.ofEpochSecond(expiry.nowSeconds()).toString();
    writeLine(new ExportLine.Header(ExportLine.FORMAT, ExportLine.VERSION, now, true), lines);
    keyspaces.forEach(keyspace -> writeLine(schemaLine(keyspace), lines));

    Totals totals = new Totals();
    for (Keyspace keyspace : keyspaces) {
      keyspace.tables().values().forEach(table -> totals.add(writeTable(table, lines)));
    }
    writeLine(new ExportLine.End(true, totals.columns()), lines);
    lines.flush();
    return totals;
  }

  private static ExportLine.Schema schemaLine(Keyspace keyspace) {
    List<String> types = keyspace.types().values().stream().map(DataType::className).toList();
    return new ExportLine.Schema(
        KsDefs.describe(keyspace.withTables(Map.of())),
        keyspace.tables().values().stream().map(ExportedTable::of).toList(),
        types.isEmpty() ? null : types);
  }

  private Totals writeTable(Table table, Writer lines) {
    Totals totals;
    try (ThriftRows rows = new ThriftRows(source, table, expiry, report::line);
        TableProgress progress = new TableProgress(report, table, source.partitioner())) {
      Batcher<PlacedCell> batcher = Batcher.ofCells(batch -> writeRows(table, batch, lines));
      rows.forEachCell(PlacedCell.Place.START, progress.andThen(batcher::add));
      batcher.flush();
      totals = progress.totals();
    } catch (ThriftException e) {
      throw TableSelection.refusal(table, e);
    }
    report.line(table.qualifiedName() + ": " + totals);
    return totals;
  }

  private static void writeRows(Table table, List<PlacedCell> cells, Writer lines) {
    List<ExportLine.Row> rows = new ArrayList<>();
    List<ExportLine.Column> columns = new ArrayList<>();
    for (PlacedCell placed : cells) {
      ThriftNames names = ThriftNames.of(table, placed.cell().name());
      ExportLine.Row last = Iterables.getLast(rows, null);
      if (last == null
          || !placed.key().equals(last.key())
          || !Objects.equals(names.parent(), last.superColumn())) {
        columns = new ArrayList<>();
        rows.add(new ExportLine.Row(table.qualifiedName(), placed.key(), names.parent(), columns));
      }
      columns.add(ExportLine.Column.of(names.name(), placed.cell(), table.isCounter()));
    }
    rows.forEach(row -> writeLine(row, lines));
  }

  private static void writeLine(Record line, Writer lines) {
    try {
      lines.append(Json.GSON.toJson(line)).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
