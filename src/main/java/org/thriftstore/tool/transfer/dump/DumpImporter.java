package org.thriftstore.tool.transfer.dump;

import static java.util.function.Predicate.not;
import static org.thriftstore.tool.transfer.Report.count;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.PlacedCell.Place;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.TableWriter;
import org.thriftstore.tool.transfer.remote.Tombstone;

/** Writes the output of sstable2json to a family that the server already has. */
public record DumpImporter(Remote target, Expiry expiry, Report report) {
  private static final int DELETIONS_PER_BATCH = 256;

  private static final String COUNTER_ADVICE =
      "A counter is spread over SSTables, so run 'nodetool compact' on a replica that has every row,"
          + " and import its one SSTable into an empty column family";

  /**
   * Imports the dumps of a family's SSTables, in any order. Regular files are read through first,
   * so that nothing is written if one is truncated or does not fit the family.
   *
   * @param name the family, as {@code Keyspace.Family}
   * @param style null to find it out from each file
   */
  public void load(String name, List<Path> files, @Nullable DumpStyle style) throws IOException {
    int dot = name.indexOf('.');
    if (dot < 0) {
      throw new OperatorException("--column-family takes KEYSPACE.FAMILY, not " + name);
    }
    SchemaWriter schema = new SchemaWriter(target, report);
    RemoteTable table =
        new RemoteSchema(target).family(name.substring(0, dot), name.substring(dot + 1));
    if (table.isCounter() && files.size() > 1) {
      throw new OperatorException(COUNTER_ADVICE);
    }
    DeclaredSubcolumns declared = new DeclaredSubcolumns();
    List<DumpStyle> styles = new ArrayList<>();
    for (Path file : files) {
      styles.add(check(table, file, style, declared));
    }
    declared.settle();
    Totals totals = new Totals();
    boolean hasDates = false;
    try (TableWriter writer = new TableWriter(schema, table, expiry)) {
      for (int i = 0; i < files.size(); i++) {
        Load load = new Load(table, writer);
        DumpDecoder decoder =
            new DumpDecoder(table, styles.get(i), declared, load::add, load::delete);
        parse(files.get(i), name, decoder);
        load.flush();
        report.line(files.get(i) + ": " + load.totals + ", " + count(load.deletions, "deletion"));
        totals.add(load.totals);
        hasDates |= decoder.hasDates();
      }
    }
    totals.conclude("Imported", report);
    if (hasDates) {
      report.line(
          "Warning: sstable2json rounds dates down to the second or the minute, so columns whose"
              + " names differed by less are now one. 'copy' keeps dates exact.");
    }
  }

  private DumpStyle check(
      RemoteTable table, Path file, @Nullable DumpStyle given, DeclaredSubcolumns declared)
      throws IOException {
    if (InputFile.isPipe(file)) {
      if (given == null) {
        throw new OperatorException(file + " is not a file that can be read twice: add --release");
      }
      return given;
    }
    DumpStyle style = given;
    if (style == null) {
      DumpSurvey survey = new DumpSurvey();
      parse(file, "Surveying", survey);
      style = survey.conclude(file.toString());
    }
    parse(file, "Checking", new DumpDecoder(table, style, declared, cell -> {}, tombstone -> {}));
    return style;
  }

  private void parse(Path file, String task, DumpParser.Listener listener) throws IOException {
    try (InputFile input = InputFile.open(file);
        Progress progress = report.start(task)) {
      new DumpParser(input, listener, progress).parse();
    } catch (CharacterCodingException e) {
      throw InputFile.notText(file, e);
    }
  }

  /** The writing of one file. */
  private static final class Load {
    private final RemoteTable table;
    private final TableTypes types;
    private final TableWriter writer;
    private final Batcher batcher = new Batcher(this::write);
    private final List<TableWriter.Change> unsent = new ArrayList<>();
    private final Totals totals = new Totals();
    private long deletions;
    private @Nullable Tombstone ofRow;
    private @Nullable Tombstone ofRange;

    Load(RemoteTable table, TableWriter writer) {
      this.table = table;
      this.types = TableTypes.of(table);
      this.writer = writer;
    }

    /** A counter is written without its timestamp, so the server cannot tell if it is deleted. */
    void add(PlacedCell cell) {
      if (!table.isCounter() || !(hides(ofRow, cell) || hides(ofRange, cell))) {
        batcher.add(cell);
      }
    }

    private boolean hides(@Nullable Tombstone tombstone, PlacedCell cell) {
      return tombstone != null && tombstone.hides(cell, types);
    }

    void delete(Tombstone tombstone) {
      if (tombstone.isOfRow()) {
        ofRow = tombstone;
      } else if (tombstone.isRange()) {
        ofRange = tombstone;
      }
      deletions++;
      unsent.add(tombstone.toChange());
      if (unsent.size() == DELETIONS_PER_BATCH) {
        sendDeletions();
      }
    }

    void flush() {
      batcher.flush();
      sendDeletions();
    }

    private void sendDeletions() {
      writer.send(unsent);
      unsent.clear();
    }

    private void write(List<PlacedCell> cells) {
      sendDeletions();
      Set<PlacedCell> expired = Set.of();
      if (table.isCounter()) {
        Map<Place, Cell> current = writer.currentValues(cells);
        cells.forEach(cell -> requireNoOtherTotal(cell, current.get(cell.place())));
        writer.addToReach(cells, current);
      } else {
        // An expired column still hides the older values that other SSTables hold.
        expired = Set.copyOf(writer.write(cells));
        expired.forEach(cell -> delete(Tombstone.of(cell)));
      }
      totals.add(cells.stream().filter(not(expired::contains)).toList());
    }

    private void requireNoOtherTotal(PlacedCell counter, @Nullable Cell current) {
      if (current != null && !current.value().equals(counter.cell().value())) {
        throw new OperatorException(
            "A counter in row %s of %s already has another value. %s"
                .formatted(
                    TableTypes.format(types.key(), counter.key()),
                    table.qualifiedName(),
                    COUNTER_ADVICE));
      }
    }
  }
}
