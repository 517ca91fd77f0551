package org.thriftstore.tool.transfer.copy;

import static org.thriftstore.tool.transfer.Report.count;

import com.google.common.base.Ascii;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.TableTypes;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.PlacedCell.Place;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.CellLookup;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaDifferences;
import org.thriftstore.tool.transfer.remote.TableReader;

/** Compares two servers' families cell by cell, in both directions. */
public final class Verifier {
  private static final int MAX_SHOWN_CHARACTERS = 80;

  /** A copied column may expire this much before or after its original. */
  private static final Duration EXPIRY_MARGIN = Duration.ofSeconds(3);

  private static final int MAX_DOUBTS = 10_000;

  private final Remote source;
  private final Remote target;
  private final Expiry expiry;
  private final Report report;
  private final long maxListed;
  private long differences;

  /** Counts every difference, and lists the first {@code maxListed}. */
  public Verifier(Remote source, Remote target, Expiry expiry, Report report, long maxListed) {
    this.source = source;
    this.target = target;
    this.expiry = expiry;
    this.report = report;
    this.maxListed = maxListed;
  }

  /**
   * Compares the selected keyspaces of the source with those of the target.
   *
   * @throws OperatorException if they differ
   */
  public void verify(TableSelection selection) {
    source.requireOtherThan(target);
    Totals totals = new Totals();
    for (KeyspaceSchema keyspace : new RemoteSchema(source).read(selection)) {
      Optional<KeyspaceSchema> twins =
          new RemoteSchema(target).find(keyspace.name()).map(selection::narrow);
      if (twins.isEmpty()) {
        note(keyspace.name() + ": the keyspace is missing on the target");
        continue;
      }
      for (RemoteTable table : keyspace.families()) {
        twins
            .get()
            .table(table.name())
            .ifPresentOrElse(
                twin -> totals.add(compare(table, twin)),
                () -> note(table.qualifiedName() + ": missing on the target"));
      }
      twins.get().families().stream()
          .filter(twin -> keyspace.table(twin.name()).isEmpty())
          .forEach(twin -> note(twin.qualifiedName() + ": only on the target"));
    }
    if (differences > 0) {
      throw new OperatorException(
          "Found %s between %s and %s%s."
              .formatted(
                  count(differences, "difference"),
                  source,
                  target,
                  differences > maxListed ? ", and listed the first " + maxListed : ""));
    }
    report.line("No differences in " + totals + ".");
  }

  private Totals compare(RemoteTable table, RemoteTable twin) {
    long before = differences;
    SchemaDifferences schema = new SchemaDifferences(table, twin);
    List<String> inLayout = schema.inLayout();
    (inLayout.isEmpty() && !target.isClassic() ? schema.inDetail() : inLayout)
        .forEach(difference -> note(table.qualifiedName() + ": " + difference));
    if (!inLayout.isEmpty()) {
      return new Totals();
    }
    Totals totals = new Pass(source, target, table).run();
    new Pass(target, source, twin).run();
    report.line(
        "%s: %s, %s"
            .formatted(
                table.qualifiedName(),
                totals,
                differences == before ? "equal" : count(differences - before, "difference")));
    return totals;
  }

  private void note(String difference) {
    if (++differences <= maxListed) {
      report.line(difference);
    }
  }

  /** Scans one server and looks each cell up on the other. */
  private final class Pass {
    private final Remote scanned;
    private final Remote other;
    private final RemoteTable table;
    private final TableTypes types;

    /** Expiring cells that the other server lacks. They may be about to expire here too. */
    private final List<PlacedCell> doubts = new ArrayList<>();

    Pass(Remote scanned, Remote other, RemoteTable table) {
      this.scanned = scanned;
      this.other = other;
      this.table = table;
      this.types = TableTypes.of(table);
    }

    Totals run() {
      Totals totals = new TableReader(scanned, expiry, report).read(table, null, this::compare);
      settleDoubts();
      return totals;
    }

    private boolean isForward() {
      return scanned.equals(source);
    }

    private void compare(List<PlacedCell> cells) {
      Map<Place, Cell> twins = new CellLookup(other, table).find(cells);
      for (PlacedCell placed : cells) {
        Cell cell = placed.cell();
        Cell twin = twins.get(placed.place());
        if (twin == null && cell.expires() && differences <= maxListed) {
          doubts.add(placed.with(new Cell(cell.name(), Bytes.EMPTY, 0)));
        } else if (twin == null) {
          noteMissing(placed);
        } else if (isForward() && !isSame(cell, twin)) {
          note(
              "%s: %s on the source, but %s on the target"
                  .formatted(spell(placed), spell(cell), spell(twin)));
        }
      }
      if (doubts.size() >= MAX_DOUBTS) {
        settleDoubts();
      }
    }

    private void settleDoubts() {
      if (!doubts.isEmpty()) {
        Uninterruptibles.sleepUninterruptibly(EXPIRY_MARGIN);
        Batcher batcher =
            new Batcher(
                batch -> {
                  Map<Place, Cell> live = new CellLookup(scanned, table).find(batch);
                  batch.stream()
                      .filter(it -> live.containsKey(it.place()))
                      .forEach(this::noteMissing);
                });
        doubts.forEach(batcher::add);
        batcher.flush();
        doubts.clear();
      }
    }

    private void noteMissing(PlacedCell cell) {
      note(spell(cell) + (isForward() ? ": missing on the target" : ": only on the target"));
    }

    /** A copy in Cassandra has only the remainder, which is less by at most the column's age. */
    private boolean isSame(Cell cell, Cell twin) {
      long leeway = expiry.ageSeconds(cell).orElse(0) + EXPIRY_MARGIN.toSeconds();
      return cell.value().equals(twin.value())
          && cell.timestamp() == twin.timestamp()
          && cell.expires() == twin.expires()
          && Math.abs(cell.firstTtlSeconds() - twin.firstTtlSeconds()) <= leeway;
    }

    private String spell(PlacedCell placed) {
      return table.qualifiedName()
          + subscript(types.key(), placed.key())
          + subscript(types.name(), placed.superName())
          + subscript(table.isSuper() ? types.subname() : types.name(), placed.cell().name());
    }

    private String spell(Cell cell) {
      String value = shorten(types.value(cell.name()), cell.value());
      return table.isCounter()
          ? value
          : "(value=%s, timestamp=%s%s)"
              .formatted(
                  value, cell.timestamp(), cell.expires() ? ", ttl=" + cell.ttlSeconds() : "");
    }
  }

  private static String subscript(DataType type, @Nullable Bytes bytes) {
    return bytes == null ? "" : "['" + shorten(type, bytes) + "']";
  }

  private static String shorten(DataType type, Bytes bytes) {
    return Ascii.truncate(TableTypes.format(type, bytes), MAX_SHOWN_CHARACTERS, "...");
  }
}
