package org.thriftstore.tool.transfer.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.TableReader;

/** Writes a server's schema and data as JSON Lines. */
public record Exporter(Remote source, Expiry expiry, Report report) {
  /** Replaces the file only when the export is whole. A new file is for its owner's eyes only. */
  public void export(TableSelection selection, Path file) throws IOException {
    InputFile.requireNoDirectory(file);
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      try (OutputStream device = Files.newOutputStream(file)) {
        export(selection, device);
      }
      return;
    }
    Path destination = exists ? file.toRealPath() : file.toAbsolutePath();
    Path directory = requireNonNull(destination.getParent());
    if (!Files.isDirectory(directory)) {
      throw new OperatorException("The directory " + directory + " does not exist.");
    }
    Path draft = Files.createTempFile(directory, destination.getFileName() + ".", ".partial");
    try {
      Totals totals;
      try (FileOutputStream output = new FileOutputStream(draft.toFile())) {
        totals = write(selection, output);
        output.getFD().sync();
      }
      Files.move(draft, destination, ATOMIC_MOVE);
      totals.conclude("Exported", report);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Leaves the stream open. */
  public void export(TableSelection selection, OutputStream output) throws IOException {
    write(selection, output).conclude("Exported", report);
  }

  private Totals write(TableSelection selection, OutputStream output) throws IOException {
    List<KeyspaceSchema> keyspaces = new RemoteSchema(source).readToMove(selection);
    Writer lines = new BufferedWriter(new OutputStreamWriter(output, UTF_8), 1 << 16);
    String now = Instant.ofEpochSecond(expiry.nowSeconds()).toString();
    writeLine(new ExportLine.Header(ExportLine.FORMAT, ExportLine.VERSION, now), lines);
    keyspaces.forEach(
        it -> writeLine(new ExportLine.Schema(it.definition(), it.families()), lines));
    TableReader reader = new TableReader(source, expiry, report);
    Totals totals = new Totals();
    for (KeyspaceSchema keyspace : keyspaces) {
      for (RemoteTable table : keyspace.families()) {
        Totals read = reader.read(table, null, batch -> writeRows(table, batch, lines));
        report.line(table.qualifiedName() + ": " + read);
        totals.add(read);
      }
    }
    writeLine(new ExportLine.End(true, totals.columns()), lines);
    lines.flush();
    return totals;
  }

  private static void writeRows(RemoteTable table, List<PlacedCell> cells, Writer lines) {
    List<ExportLine.Column> columns = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      PlacedCell cell = cells.get(i);
      columns.add(ExportLine.Column.of(cell.cell(), table.isCounter()));
      if (i == cells.size() - 1 || !cell.hasParentOf(cells.get(i + 1))) {
        writeLine(
            new ExportLine.Row(table.qualifiedName(), cell.key(), cell.superName(), columns),
            lines);
        columns.clear();
      }
    }
  }

  private static void writeLine(Record line, Writer lines) {
    try {
      lines.append(Json.GSON.toJson(line)).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
