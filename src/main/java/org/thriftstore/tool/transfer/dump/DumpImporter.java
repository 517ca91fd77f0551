package org.thriftstore.tool.transfer.dump;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.InputFile;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.CounterLookup;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.ThriftRows;
import org.thriftstore.tool.transfer.rows.MutationBatcher;

/**
 * Writes the output of sstable2json to a table that the server already has.
 *
 * @param roundsDates whether to take dates as the dump has them, without their milliseconds
 */
public record DumpImporter(Remote target, Clock clock, boolean roundsDates, Report report) {
  private static final String COUNTER_ADVICE =
      "A counter is spread over SSTables, which 'adopt' reads and adds up. Or run 'nodetool compact' on a"
          + " replica that has every row, and import its one SSTable into an empty column family";

  /**
   * Imports the dumps of a table's SSTables, in any order. Regular files are read through first, so
   * that nothing is written if one is truncated or does not fit the table.
   *
   * @param name the table, as {@code Keyspace.Family}
   * @param styles those that the dumps may have. Of several, one is found out from each file
   */
  public void load(String name, List<Path> files, Set<DumpStyle> styles) throws IOException {
    int dot = name.indexOf('.');
    if (dot < 0) {
      throw new OperatorException("--column-family takes KEYSPACE.FAMILY, not " + name);
    }
    Table table = new RemoteSchema(target).table(name.substring(0, dot), name.substring(dot + 1));
    if (table.isCounter() && files.size() > 1) {
      throw new OperatorException(COUNTER_ADVICE);
    }
    try (ThriftRows rows =
        new ThriftRows(target, table, new Expiry(clock, Expiry.Method.NONE), report::line)) {
      new Load(rows).run(files, styles);
    }
  }

  private void parse(Path file, String task, DumpParser.Listener listener) throws IOException {
    try (InputFile input = InputFile.open(file);
        Progress progress = report.start(task)) {
      new DumpParser(input, listener, progress).parse();
    } catch (CharacterCodingException e) {
      throw InputFile.notText(file, e);
    }
  }

  /** The importing of one table's dumps. */
  private final class Load {
    private final ThriftRows rows;
    private final Table table;
    private final DeclaredSubcolumns declared = new DeclaredSubcolumns();
    private final EmptyRows emptyRows;
    private final MutationBatcher changes;
    private final Batcher<PlacedCell> counters = Batcher.ofCells(this::writeCounters);
    private Totals ofFile = new Totals();
    private long deletions;

    /** The last deletions of the current row, and of a range in it. */
    private final Map<Boolean, Change.DeleteRange> lastRanges = new HashMap<>();

    private Bytes lastKey = Bytes.EMPTY;

    Load(ThriftRows rows) {
      this.rows = rows;
      this.table = rows.table();
      this.emptyRows = new EmptyRows(table);
      this.changes = new MutationBatcher(table, rows::write);
    }

    void run(List<Path> files, Set<DumpStyle> possible) throws IOException {
      Map<Path, DumpStyle> styles = new LinkedHashMap<>();
      for (Path file : files) {
        styles.put(file, styleOf(file, possible));
      }
      check(styles, cell -> {});
      declared.settle();
      if (emptyRows.areKnown()) {
        check(styles, emptyRows::requireOther);
        emptyRows.requireAbsentFrom(rows);
      }
      Totals totals = new Totals();
      for (Map.Entry<Path, DumpStyle> file : styles.entrySet()) {
        ofFile = new Totals();
        deletions = 0;
        parse(
            file.getKey(),
            table.qualifiedName(),
            decoder(file.getValue(), this::add, this::delete));
        changes.flush();
        counters.flush();
        report.line(file.getKey() + ": " + ofFile + ", " + Report.count(deletions, "deletion"));
        totals.add(ofFile);
      }
      // A pipe's empty rows show only now.
      emptyRows.requireAbsentFrom(rows);
      totals.conclude("Imported", report);
    }

    private DumpStyle styleOf(Path file, Set<DumpStyle> possible) throws IOException {
      if (possible.size() == 1) {
        return possible.iterator().next();
      }
      if (InputFile.isPipe(file)) {
        throw new OperatorException(
            file + " is not a file that can be read twice: add --release, with all three numbers");
      }
      DumpSurvey survey = new DumpSurvey(table);
      parse(file, "Surveying", survey);
      return survey.conclude(file.toString(), possible);
    }

    private void check(Map<Path, DumpStyle> styles, Consumer<PlacedCell> cells) throws IOException {
      for (Map.Entry<Path, DumpStyle> file : styles.entrySet()) {
        if (!InputFile.isPipe(file.getKey())) {
          parse(file.getKey(), "Checking", decoder(file.getValue(), cells, (key, deletion) -> {}));
        }
      }
    }

    private DumpDecoder decoder(
        DumpStyle style, Consumer<PlacedCell> cells, BiConsumer<Bytes, Change> deleted) {
      return new DumpDecoder(
          new DumpText(table, style, roundsDates), declared, emptyRows::add, cells, deleted);
    }

    private void add(PlacedCell placed) {
      Cell cell = placed.cell();
      if (table.isCounter()) {
        // A counter is written without its timestamp, so the server cannot tell if it is deleted.
        if (!placed.key().equals(lastKey)
            || lastRanges.values().stream().noneMatch(it -> hides(it, cell))) {
          counters.add(placed);
        }
        return;
      }
      changes.add(placed.key(), Change.Put.of(cell));
      if (cell.expires() && cell.expiresAtSeconds() <= clock.instant().getEpochSecond()) {
        deletions++;
      } else {
        ofFile.add(placed);
      }
    }

    private boolean hides(Change.DeleteRange deletion, Cell cell) {
      NameRange range = deletion.range();
      return cell.timestamp() <= deletion.timestamp()
          && (range.start().isEmpty()
              || table.comparator().compare(range.start(), cell.name()) <= 0)
          && (range.end().isEmpty() || table.comparator().compare(cell.name(), range.end()) <= 0);
    }

    private void delete(Bytes key, Change deletion) {
      if (!key.equals(lastKey)) {
        lastKey = key;
        lastRanges.clear();
      }
      if (deletion instanceof Change.DeleteRange range) {
        lastRanges.put(range.range().isAll(), range);
      }
      deletions++;
      changes.add(key, deletion);
    }

    private void writeCounters(List<PlacedCell> batch) {
      changes.flush();
      Map<PlacedCell.Place, Long> current = new CounterLookup(target, table, clock).find(batch);
      List<PlacedCell> absent = new ArrayList<>();
      for (PlacedCell counter : batch) {
        long wanted = counter.cell().value().longAt(0);
        Long total = current.put(counter.place(), wanted);
        if (total == null) {
          absent.add(counter);
        } else if (total != wanted) {
          throw new OperatorException(
              "A counter in row %s of %s already has another value. %s"
                  .formatted(
                      CellTypes.format(table.keyType(), counter.key()),
                      table.qualifiedName(),
                      COUNTER_ADVICE));
        }
      }
      rows.write(MutationBatcher.creating(table, absent));
      batch.forEach(ofFile::add);
    }
  }
}
