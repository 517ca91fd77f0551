package org.thriftstore.server.takeover;

import java.io.IOException;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.thriftstore.legacy.node.HeldRows;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.CounterTotals;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.remote.CounterLookup;
import org.thriftstore.tool.transfer.remote.CqlTableWriter;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.TableWriter;
import org.thriftstore.tool.transfer.rows.MutationBatcher;

/** Writes what stopped nodes hold to a running server. Doing it again changes nothing. */
final class ServerLoad implements Conversion.Target {
  private final Remote target;
  private final CounterTotals counterTotals;
  private final Clock clock;
  private final Report report;

  /**
   * Prepares to write.
   *
   * @param otherTotals what to do with a counter that has another total there
   */
  ServerLoad(Remote target, Surplus otherTotals, Clock clock, Report report) {
    this.target = target;
    this.counterTotals = new CounterTotals(otherTotals);
    this.clock = clock;
    this.report = report;
  }

  void writeSchema(Collection<Keyspace> keyspaces) {
    new SchemaWriter(target, report::line).write(List.copyOf(keyspaces));
  }

  @Override
  public HeldRows.Count write(Table table, Conversion.TableSource source) throws IOException {
    return CqlTableWriter.isNeededFor(target, table)
        ? writeByCql(table, source)
        : writeByThrift(table, source);
  }

  private HeldRows.Count writeByThrift(Table table, Conversion.TableSource source)
      throws IOException {
    Table twin = new RemoteSchema(target).table(table.keyspace(), table.name());
    try (TableWriter writer = new TableWriter(target, twin, clock, report::line)) {
      writer.inheritDefaultTtl(table);
      MutationBatcher changes = new MutationBatcher(twin, writer::write);
      CounterLookup lookup = new CounterLookup(target, twin, clock);
      Batcher<PlacedCell> counters =
          Batcher.ofCells(
              batch ->
                  writer.write(
                      MutationBatcher.creating(twin, lookup.missingOf(batch, counterTotals))));
      HeldRows.Count count =
          copy(
              table,
              source,
              change ->
                  !(change instanceof Change.DeleteRange deletion)
                      || isSayable(table, deletion.range()),
              (key, change) -> {
                if (change instanceof Change.Increment total) {
                  counters.add(
                      new PlacedCell(key, new Cell(total.name(), Bytes.ofLong(total.delta()), 0)));
                } else {
                  changes.add(key, change);
                }
              });
      counters.flush();
      changes.flush();
      return count;
    }
  }

  /** Thrift deletes a row, a super column, or the names from one to another with both included. */
  private static boolean isSayable(Table table, NameRange range) {
    if (range.isAll()) {
      return true;
    }
    boolean isClosed = range.startInclusive() && range.endInclusive();
    if (!table.isSuper()) {
      return isClosed && !Composites.isStatic(range.start());
    }
    List<Bytes> start = Composites.split(range.start());
    return isClosed && start.size() == 1 && range.equals(Composites.startingWith(false, start));
  }

  private HeldRows.Count writeByCql(Table table, Conversion.TableSource source) throws IOException {
    CqlTableWriter writer = new CqlTableWriter(target, table, counterTotals, clock);
    HeldRows.Count count =
        copy(
            table,
            source,
            change -> change instanceof Change.Put || change instanceof Change.Increment,
            writer::add);
    writer.flush();
    return count;
  }

  private HeldRows.Count copy(
      Table table,
      Conversion.TableSource source,
      Predicate<Change> canSend,
      BiConsumer<Bytes, Change> send)
      throws IOException {
    AtomicLong unsent = new AtomicLong();
    HeldRows.Count count =
        source.copyTo(
            new HeldRows.Sink() {
              private Bytes key = Bytes.EMPTY;

              @Override
              public void startRow(Bytes next) {
                key = next;
              }

              @Override
              public void add(Change change) {
                if (canSend.test(change)) {
                  send.accept(key, change);
                } else {
                  unsent.incrementAndGet();
                }
              }
            });
    if (unsent.get() > 0) {
      report.line(
          "%s: %s cannot be sent. What they hid in these files is left out, but they hide nothing that the target has from elsewhere"
              .formatted(table.qualifiedName(), Report.count(unsent.get(), "deletion")));
    }
    return count;
  }

  /** Fails if some counters were left at other totals, and the operator has not said what to do. */
  void requireEqualCounters() {
    counterTotals.requireEqual("Adopt");
  }
}
