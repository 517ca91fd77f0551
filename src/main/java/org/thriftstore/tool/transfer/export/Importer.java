package org.thriftstore.tool.transfer.export;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.CounterTotals;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.CounterLookup;
import org.thriftstore.tool.transfer.remote.CqlTableWriter;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.TableWriter;
import org.thriftstore.tool.transfer.rows.MutationBatcher;

/**
 * Writes an export's schema and data to a server.
 *
 * @param otherTotals what to do with a counter that has another total there
 */
public record Importer(Remote target, Expiry expiry, Surplus otherTotals, Report report) {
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
      ExportReader reader = new ExportReader(input, expiry);
      reader.readSchema(note -> {});
      while (reader.readRow() != null) {
        progress.update(input.fraction(), "");
      }
    }
  }

  /** A file's rows, a table at a time. */
  public interface Rows {
    /** Null after the last. */
    @Nullable ImportedRow next() throws IOException;
  }

  private void load(TableSelection selection, InputFile input) throws IOException {
    ExportReader reader = new ExportReader(input, expiry);
    load(
        selection, input.name(), reader.readSchema(report::line), reader::readRow, input::fraction);
  }

  /** Imports what has been read from a file of any format. */
  public void load(
      TableSelection selection, String file, List<Keyspace> all, Rows rows, DoubleSupplier fraction)
      throws IOException {
    selection.requireExcluded(name -> TableSelection.isIn(all, name), file);
    List<Keyspace> keyspaces =
        all.stream()
            .filter(it -> selection.includesKeyspace(it.name()))
            .map(selection::narrow)
            .toList();
    selection.requireAllFound(keyspaces, file);
    new SchemaWriter(target, report::line).write(keyspaces);

    Totals totals = new Totals();
    CounterTotals counters = new CounterTotals(otherTotals);
    ImportedRow row = rows.next();
    while (row != null) {
      Table table = row.table();
      row =
          selection.includes(table.keyspace(), table.name())
              ? loadTable(row, rows, fraction, totals, counters)
              : rows.next();
    }
    totals.conclude("Imported", report);
    counters.requireEqual("Import");
  }

  /** Writes rows for as long as they are of one table, and returns the first that is not. */
  private @Nullable ImportedRow loadTable(
      ImportedRow first, Rows rows, DoubleSupplier fraction, Totals all, CounterTotals counters)
      throws IOException {
    String name = first.table().qualifiedName();
    Table table = new RemoteSchema(target).table(first.table().keyspace(), first.table().name());
    Totals totals = new Totals();
    ImportedRow row = first;
    try (TableWriter writer = new TableWriter(target, table, expiry.clock(), report::line)) {
      writer.inheritDefaultTtl(first.table());
      Consumer<List<PlacedCell>> sink = sinkOf(table, writer, counters);
      try (Progress progress = report.start(name)) {
        Batcher<PlacedCell> batcher =
            Batcher.ofCells(
                batch -> {
                  sink.accept(batch);
                  batch.forEach(totals::add);
                  progress.update(fraction.getAsDouble(), Report.count(totals.columns(), "column"));
                });
        for (; row != null && row.table().qualifiedName().equals(name); row = rows.next()) {
          row.cells().forEach(batcher::add);
        }
        batcher.flush();
      }
      report.line(writer.describe(totals));
    }
    all.add(totals);
    return row;
  }

  private Consumer<List<PlacedCell>> sinkOf(
      Table table, TableWriter writer, CounterTotals counters) {
    if (CqlTableWriter.isNeededFor(target, table)) {
      CqlTableWriter statements = new CqlTableWriter(target, table, counters, expiry.clock());
      return batch -> {
        batch.forEach(it -> statements.add(it.key(), MutationBatcher.creating(table, it.cell())));
        statements.flush();
      };
    }
    if (table.isCounter()) {
      CounterLookup lookup = new CounterLookup(target, table, expiry.clock());
      return batch ->
          writer.write(MutationBatcher.creating(table, lookup.missingOf(batch, counters)));
    }
    return batch -> writer.write(MutationBatcher.creating(table, batch));
  }
}
