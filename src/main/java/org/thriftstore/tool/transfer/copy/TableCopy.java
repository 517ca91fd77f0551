package org.thriftstore.tool.transfer.copy;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.TableProgress;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.ThriftRows;
import org.thriftstore.tool.transfer.rows.Fingerprint;
import org.thriftstore.tool.transfer.rows.MutationBatcher;
import org.thriftstore.tool.transfer.rows.RowComparison;
import org.thriftstore.tool.transfer.rows.RowEqualizer;

/** The copying of one table. An empty target is filled, and any other is compared row by row. */
final class TableCopy {
  private final Copier copier;
  private final ThriftRows source;
  private final ThriftRows target;
  private final CopyCheckpoint checkpoint;
  private final Table table;
  private final Report report;
  private CopyCheckpoint.Mark mark = CopyCheckpoint.Mark.START;
  private long sourceSum;
  private boolean isBlocked;
  private boolean isUnsettled;

  TableCopy(Copier copier, ThriftRows source, ThriftRows target, CopyCheckpoint checkpoint) {
    this.copier = copier;
    this.source = source;
    this.target = target;
    this.checkpoint = checkpoint;
    this.table = source.table();
    this.report = copier.report();
  }

  /** If the table {@code existed} on the target before this copy, it may hold deletions. */
  Totals run(boolean existed) {
    Optional<CopyCheckpoint.Mark> confirmed = confirmedMark();
    Totals totals;
    if (confirmed.isPresent()) {
      mark = confirmed.get();
      if (mark.last() == null) {
        report.line(table.qualifiedName() + ": copied before");
        return new Totals();
      }
      totals = fillAndCheck();
    } else {
      // A gateway does not list every deleted row, so only a comparison is sure to find them.
      boolean mustCompare = existed && (copier.surplus() == Surplus.REMOVE || table.isCounter());
      if (mustCompare || !target.keysAfter(Bytes.EMPTY).isEmpty()) {
        totals = reconcile();
      } else {
        totals = existed ? fillAndCheck() : fill();
      }
    }
    if (isBlocked && copier.surplus() == Surplus.REMOVE && !copier.target().isClassic()) {
      // Nothing else lets an older cell in, and keeps its timestamp.
      report.line(
          table.qualifiedName()
              + ": the target has newer writes or deletions, so it is truncated and filled again");
      checkpoint.save(table);
      target.writer().truncate();
      mark = CopyCheckpoint.Mark.START;
      fill();
      totals = reconcile();
    }
    checkpoint.save(table, new CopyCheckpoint.Mark(null, sourceSum));
    report.line(target.writer().describe(totals) + (confirmed.isPresent() ? ", resumed" : ""));
    return totals;
  }

  /** Whether the target ended with more than the source has, though that was not accepted. */
  boolean leftSurplus() {
    return switch (copier.surplus()) {
      case REPORT -> isBlocked;
      case REMOVE -> isBlocked || isUnsettled;
      case ACCEPT -> false;
    };
  }

  /** The checkpoint's place, if the target holds exactly the cells up to it. */
  private Optional<CopyCheckpoint.Mark> confirmedMark() {
    List<CopyCheckpoint.Mark> marks = checkpoint.marksOf(table);
    if (marks.isEmpty()) {
      return Optional.empty();
    }
    long held = targetSum();
    Optional<CopyCheckpoint.Mark> confirmed =
        marks.stream().filter(it -> it.sum() == held).findFirst();
    if (confirmed.isEmpty()) {
      report.line(
          table.qualifiedName()
              + ": the target does not hold what the checkpoint says, so it starts again");
    }
    // An empty target may have deletions, which only a comparison shows.
    return confirmed.filter(it -> it.sum() != 0);
  }

  private long targetSum() {
    long[] sum = {0};
    Expiry unasked = new Expiry(copier.expiry().clock(), Expiry.Method.NONE);
    try (TableProgress progress = new TableProgress(report, table, copier.target().partitioner());
        ThriftRows held = new ThriftRows(copier.target(), target.table(), unasked, report::line)) {
      held.forEachCell(
          PlacedCell.Place.START, progress.andThen(cell -> sum[0] += fingerprint(cell)));
    }
    return sum[0];
  }

  /** A deletion that the target does not list may hide what was written. */
  private Totals fillAndCheck() {
    Totals totals = fill();
    return targetSum() == sourceSum ? totals : reconcile();
  }

  private Totals fill() {
    sourceSum = mark.sum();
    try (TableProgress progress = new TableProgress(report, table, copier.source().partitioner())) {
      Batcher<PlacedCell> batcher = Batcher.ofCells(this::write);
      source.forEachCell(requireNonNull(mark.last()), progress.andThen(batcher::add));
      batcher.flush();
      return progress.totals();
    }
  }

  private void write(List<PlacedCell> batch) {
    batch.forEach(cell -> sourceSum += fingerprint(cell));
    CopyCheckpoint.Mark next =
        new CopyCheckpoint.Mark(batch.get(batch.size() - 1).place(), sourceSum);
    checkpoint.save(table, mark, next);
    target.write(MutationBatcher.creating(target.table(), batch));
    mark = next;
  }

  private Totals reconcile() {
    sourceSum = 0;
    isBlocked = false;
    isUnsettled = false;
    Surplus surplus = copier.surplus();
    Totals totals;
    try (TableProgress progress = new TableProgress(report, table, copier.source().partitioner())) {
      Consumer<PlacedCell> observer = progress.andThen(cell -> sourceSum += fingerprint(cell));
      source.forEachPage(Bytes.EMPTY, keys -> repair(keys, observer));
      totals = progress.totals();
    }
    if (surplus != Surplus.ACCEPT && !isBlocked) {
      RowComparison comparison = new RowComparison(source, target, copier.expiry().clock());
      target.forEachPage(
          Bytes.EMPTY, keys -> repair(comparison.absentFromSource(keys), cell -> {}));
    }
    return totals;
  }

  private void repair(List<Bytes> keys, Consumer<PlacedCell> observer) {
    RowEqualizer equalizer = new RowEqualizer(source, target, copier.expiry().clock());
    RowEqualizer.Outcome outcome =
        copier.surplus() == Surplus.REMOVE
            ? equalizer.makeEqual(keys, observer)
            : equalizer.addMissing(keys, observer);
    isBlocked |= !outcome.blocked().isEmpty();
    isUnsettled |= !outcome.unsettled().isEmpty();
  }

  private long fingerprint(PlacedCell placed) {
    return Fingerprint.of(table, placed.key(), placed.cell());
  }
}
