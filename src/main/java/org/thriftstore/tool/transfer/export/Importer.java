package org.thriftstore.tool.transfer.export;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.TableWriter;

/** Writes an export's schema and data to a server. */
public record Importer(Remote target, Expiry expiry, Report report) {
  /**
   * Imports a file, or standard input if it is named {@code -}. A regular file is read through
   * first, so that nothing is written from one that is truncated or damaged.
   */
  public void load(TableSelection selection, Path file) throws IOException {
    try {
      if (!InputFile.isPipe(file)) {
        check(file);
      }
      try (InputFile input = InputFile.open(file)) {
        load(selection, input);
      }
    } catch (CharacterCodingException e) {
      throw InputFile.notText(file, e);
    }
  }

  private void check(Path file) throws IOException {
    try (InputFile input = InputFile.open(file);
        Progress progress = report.start("Checking")) {
      ExportReader reader = new ExportReader(input);
      reader.readSchema();
      while (reader.readRow() != null) {
        progress.update(input.fraction(), "");
      }
    }
  }

  private void load(TableSelection selection, InputFile input) throws IOException {
    ExportReader reader = new ExportReader(input);
    List<KeyspaceSchema> all = reader.readSchema();
    selection.requireExcluded(name -> all.stream().anyMatch(it -> it.has(name)), input.name());
    List<KeyspaceSchema> keyspaces =
        all.stream()
            .filter(keyspace -> selection.includesKeyspace(keyspace.name()))
            .map(selection::narrow)
            .toList();
    selection.requireAllFound(keyspaces, input.name());
    SchemaWriter schema = new SchemaWriter(target, report);
    schema.write(keyspaces, created -> {});
    Totals totals = new Totals();
    ExportReader.Row row = reader.readRow();
    while (row != null) {
      RemoteTable table = row.family();
      row =
          selection.includes(table.keyspace(), table.name())
              ? loadTable(row, reader, input, schema, totals)
              : reader.readRow();
    }
    totals.conclude("Imported", report);
  }

  /** Writes rows for as long as they are of one family, and returns the first that is not. */
  private ExportReader.@Nullable Row loadTable(
      ExportReader.Row first, ExportReader reader, InputFile input, SchemaWriter schema, Totals all)
      throws IOException {
    RemoteTable table = first.family();
    Totals totals = new Totals();
    ExportReader.Row row = first;
    try (TableWriter writer = new TableWriter(schema, table, expiry)) {
      try (Progress progress = report.start(table.qualifiedName())) {
        Batcher batcher =
            new Batcher(
                batch -> {
                  writer.write(batch);
                  totals.add(batch);
                  progress.update(input.fraction(), Report.count(totals.columns(), "column"));
                });
        for (; row != null && row.family().equals(table); row = reader.readRow()) {
          row.cells().forEach(batcher::add);
        }
        batcher.flush();
      }
      report.line(writer.describe(totals));
    }
    all.add(totals);
    return row;
  }
}
