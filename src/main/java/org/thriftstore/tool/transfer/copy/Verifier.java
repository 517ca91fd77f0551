package org.thriftstore.tool.transfer.copy;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.tuple.UserType;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.client.CqlDefinitions;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableProgress;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaDifferences;
import org.thriftstore.tool.transfer.remote.ServerCount;
import org.thriftstore.tool.transfer.remote.ThriftNames;
import org.thriftstore.tool.transfer.remote.ThriftRows;
import org.thriftstore.tool.transfer.rows.Difference;
import org.thriftstore.tool.transfer.rows.RowComparison;

/** Compares two servers' tables cell by cell, in both directions. */
public final class Verifier {
  private static final int MAX_SHOWN_CHARACTERS = 80;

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
    for (Keyspace keyspace : new RemoteSchema(source).read(selection, report::line)) {
      new RemoteSchema(target)
          .find(keyspace.name())
          .ifPresentOrElse(
              twin -> compare(keyspace, selection.narrow(twin), totals),
              () -> note(keyspace.name() + ": the keyspace is missing on the target"));
    }
    if (differences > 0) {
      throw new OperatorException(
          "Found %s between %s and %s%s."
              .formatted(
                  Report.count(differences, "difference"),
                  source,
                  target,
                  differences > maxListed ? ", and listed the first " + maxListed : ""));
    }
    report.line("No differences in " + totals + ".");
  }

  private void compare(Keyspace keyspace, Keyspace twins, Totals totals) {
    for (UserType type : keyspace.types().values()) {
      UserType twin = twins.types().get(type.name());
      if (twin == null
          || !CqlDefinitions.declareFields(type).equals(CqlDefinitions.declareFields(twin))) {
        note(
            "%s.%s: the type %s on the target"
                .formatted(
                    keyspace.name(),
                    type.name(),
                    twin == null ? "is missing" : "has other fields"));
      }
    }
    for (Table table : keyspace.tables().values()) {
      Table twin = twins.tables().get(table.name());
      if (twin == null) {
        note(table.qualifiedName() + ": missing on the target");
      } else {
        totals.add(compare(table, twin));
      }
    }
    for (String name : Sets.difference(twins.tables().keySet(), keyspace.tables().keySet())) {
      note(keyspace.name() + "." + name + ": only on the target");
    }
  }

  private Totals compare(Table table, Table twin) {
    long before = differences;
    SchemaDifferences schema = new SchemaDifferences(table, twin);
    List<String> inLayout = schema.inLayout();
    (inLayout.isEmpty() && !source.isClassic() && !target.isClassic()
            ? schema.inDetail()
            : inLayout)
        .forEach(difference -> note(table.qualifiedName() + ": " + difference));
    if (!inLayout.isEmpty()) {
      return new Totals();
    }
    Totals totals;
    try (ThriftRows from = new ThriftRows(source, table, expiry, report::line);
        ThriftRows to = new ThriftRows(target, twin, expiry, report::line);
        TableProgress progress = new TableProgress(report, table, source.partitioner())) {
      new Pass(table, progress).run(from, to);
      totals = progress.totals();
    } catch (ThriftException e) {
      throw TableSelection.refusal(table, e);
    }
    report.line(
        "%s: %s, %s"
            .formatted(
                table.qualifiedName(),
                totals,
                differences == before
                    ? "equal"
                    : Report.count(differences - before, "difference")));
    return totals;
  }

  private void note(String difference) {
    if (++differences <= maxListed) {
      report.line(difference);
    }
  }

  /** The comparison of one table's cells. */
  private final class Pass {
    private final Table table;
    private final CellTypes types;
    private final TableProgress progress;
    private Bytes lastKey = Bytes.EMPTY;
    private Bytes lastOuterName = Bytes.EMPTY;

    /** The source's columns or super columns, which is what a server counts. */
    private long outerNames;

    /** The cells that only the target has, and that are no difference. */
    private long fleeting;

    Pass(Table table, TableProgress progress) {
      this.table = table;
      this.types = new CellTypes(table);
      this.progress = progress;
    }

    void run(ThriftRows from, ThriftRows to) {
      long before = differences;
      RowComparison comparison = new RowComparison(from, to, expiry.clock());
      // A row that the source lacks is left to the second half, whether or not it is listed there.
      from.forEachPage(
          Bytes.EMPTY,
          keys ->
              comparison.compare(
                  keys, this::observe, found -> noteIf(found.key().equals(lastKey), found)));
      to.forEachPage(
          Bytes.EMPTY,
          keys ->
              comparison.compare(
                  comparison.absentFromSource(keys), cell -> {}, found -> noteIf(true, found)));
      checkCount("source", new ServerCount(source, table), outerNames + from.hiddenCells());
      if (differences == before) {
        checkCount(
            "target",
            new ServerCount(target, to.table()),
            outerNames + fleeting + to.hiddenCells());
      }
    }

    /** Catches what the paging above has passed over, as that of a copy would have too. */
    private void checkCount(String side, ServerCount server, long read) {
      long counted = server.columns();
      if (counted > read) {
        note(
            "%s: the %s counts %s, but only %,d were read"
                .formatted(
                    table.qualifiedName(),
                    side,
                    Report.count(counted, table.isSuper() ? "super column" : "column"),
                    read));
      }
    }

    private void observe(PlacedCell placed) {
      Bytes outerName = ThriftNames.of(table, placed.cell().name()).outerName();
      if (!placed.key().equals(lastKey) || !outerName.equals(lastOuterName)) {
        outerNames++;
      }
      lastKey = placed.key();
      lastOuterName = outerName;
      progress.accept(placed);
    }

    private void noteIf(boolean counts, Difference found) {
      if (found.isFleeting()) {
        fleeting++;
      } else if (counts) {
        note(spell(found));
      }
    }

    private String spell(Difference found) {
      ThriftNames names = ThriftNames.of(table, found.cell().name());
      String place =
          table.qualifiedName()
              + subscript(table.keyType(), found.key())
              + subscript(types.name(), names.parent())
              + subscript(types.innerName(), names.name());
      if (found.source() == null || found.target() == null) {
        return place
            + (found.target() == null ? ": missing on the target" : ": only on the target");
      }
      return "%s: %s on the source, but %s on the target"
          .formatted(place, spell(names, found.source()), spell(names, found.target()));
    }

    private String spell(ThriftNames names, Cell cell) {
      String value = shorten(types.value(names.name()), cell.value());
      String life = "";
      if (cell.expires()) {
        life =
            Expiry.isUnknown(cell)
                ? ", ttl=" + cell.ttlSeconds()
                : ", expires=" + Instant.ofEpochSecond(cell.expiresAtSeconds());
      }
      return table.isCounter()
          ? value
          : "(value=%s, timestamp=%s%s)".formatted(value, cell.timestamp(), life);
    }
  }

  private static String subscript(DataType type, @Nullable Bytes bytes) {
    return bytes == null ? "" : "['" + shorten(type, bytes) + "']";
  }

  private static String shorten(DataType type, Bytes bytes) {
    return Ascii.truncate(CellTypes.format(type, bytes), MAX_SHOWN_CHARACTERS, "...");
  }
}
