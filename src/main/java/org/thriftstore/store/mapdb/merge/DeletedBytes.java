package org.thriftstore.store.mapdb.merge;

import com.google.common.collect.MapMaker;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileContents;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/**
 * Measures how much of one file another's deletions cover. Their number says nothing: one may cover
 * a wide row, and a million may cover nothing. Each pair is measured once.
 */
final class DeletedBytes {
  /** Of more range deletions, or of more tombstones, about this many are tried. */
  private static final int SAMPLES = 4096;

  private record Measured(long targetNumber, long bytes) {}

  private final Map<DataFile, Measured> known = new MapMaker().weakKeys().makeMap();
  private final Runnable checkCancelled;

  DeletedBytes(Runnable checkCancelled) {
    this.checkCancelled = checkCancelled;
  }

  /** The caller's lease holds both files. Counting stops at half of the target. */
  long of(DataFile deleting, DataFile target) {
    FileContents contents = deleting.contents();
    if (contents.deletedCells() + contents.deletedRanges() == 0) {
      return 0;
    }
    Measured measured = known.get(deleting);
    if (measured == null || measured.targetNumber != target.location().number()) {
      measured = new Measured(target.location().number(), new Count(deleting, target).run());
      known.put(deleting, measured);
    }
    return measured.bytes;
  }

  private final class Count {
    private final DataFile deleting;
    private final DataFile target;
    private final SplittableRandom random;
    private double bytes;

    Count(DataFile deleting, DataFile target) {
      this.deleting = deleting;
      this.target = target;
      random = new SplittableRandom(deleting.location().number());
    }

    long run() {
      RowSource.Rows rows = deleting.rowsFrom(Bytes.EMPTY);
      for (RowSource.KeyedPart row; goesOn() && (row = rows.next()) != null; ) {
        RowPart part = target.part(row.rowKey());
        if (part != null) {
          countRow(new MergedRow(List.of(row.part()), 0), new MergedRow(List.of(part), 0));
        }
      }
      return (long) Math.ceil(bytes);
    }

    private void countRow(MergedRow row, MergedRow older) {
      row.seek(CellSpan.ALL, false);
      for (Bytes from = EntryKeys.BEFORE_CELLS; from != null && goesOn(); ) {
        Entry deletion = row.deletions().inForceAt(from);
        Bytes to = row.deletions().nextChange();
        if (deletion != null) {
          CellSpan span = new CellSpan(from, to == null ? EntryKeys.AFTER_CELLS : to);
          sample(older, span, deletion, deleting.contents().deletedRanges());
        }
        from = to;
      }
      long tombstones = deleting.contents().deletedCells();
      for (Entry entry; tombstones > 0 && goesOn() && (entry = row.next()) != null; ) {
        if (entry.isDeletion()) {
          sample(older, CellSpan.of(entry.key()), entry, tombstones);
        }
      }
    }

    private void sample(MergedRow older, CellSpan span, Entry deletion, long ofItsKind) {
      double weight = Math.max(1, (double) ofItsKind / SAMPLES);
      if (random.nextDouble(weight) < 1) {
        older.seek(span, false);
        for (Entry entry; goesOn() && (entry = older.next()) != null; ) {
          bytes += entry.timestamp() <= deletion.timestamp() ? weight * entry.wholeSize() : 0;
        }
      }
    }

    private boolean goesOn() {
      checkCancelled.run();
      return 2 * bytes < target.contents().entryBytes();
    }
  }
}
