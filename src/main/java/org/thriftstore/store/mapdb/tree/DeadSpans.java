package org.thriftstore.store.mapdb.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;

/**
 * Remembers long runs of deleted cells, so that the head of a queue-like row is not read through a
 * million tombstones each time. They must stay on disk for their gc grace, but only a new write can
 * bring a cell in such a span back.
 *
 * <p>The first read that meets a run has the row watched. Writes are noted from then on, so the
 * next read can record the run.
 */
final class DeadSpans {
  private static final int MAX_WATCHED_ROWS = 4096;
  private static final int MAX_SPANS_PER_ROW = 16;

  private final Map<Bytes, Watch> watches = new ConcurrentHashMap<>();

  /** One read of a watched row. */
  static final class Probe {
    private final Watch watch;
    private final List<CellSpan> known;
    private final long nowSeconds;

    /** Covers every cell written since the read began. */
    private @Nullable CellSpan written;

    private Probe(Watch watch, List<CellSpan> known, long nowSeconds) {
      this.nowSeconds = nowSeconds;
      this.watch = watch;
      this.known = known;
    }

    /** The spans with no visible cell when the read began. */
    List<CellSpan> known() {
      return known;
    }
  }

  boolean watches(Bytes rowKey) {
    return !watches.isEmpty() && watches.containsKey(rowKey);
  }

  /** The caller keeps the row's writers out until it has taken the row's parts too. */
  @Nullable Probe probe(Bytes rowKey, long nowSeconds) {
    Watch watch = watches.get(rowKey);
    return watch == null ? null : watch.begin(nowSeconds);
  }

  /** Ends a read, with the long run of dead cells that it met, if any. */
  void report(Bytes rowKey, @Nullable Probe probe, @Nullable CellSpan deadRun) {
    if (probe != null) {
      probe.watch.end(probe, deadRun);
    } else if (deadRun != null) {
      if (watches.size() >= MAX_WATCHED_ROWS) {
        watches.clear();
      }
      watches.putIfAbsent(Bytes.wrap(rowKey.toArray()), new Watch());
    }
  }

  void noteWrite(RowUpdate update) {
    Watch watch = watches.isEmpty() ? null : watches.get(update.rowKey());
    if (watch != null) {
      List<Entry> written = update.cells().stream().filter(cell -> !cell.isDeletion()).toList();
      if (!written.isEmpty()) {
        Bytes first = Bytes.wrap(written.get(0).key().toArray());
        watch.note(new CellSpan(first, EntryKeys.successor(written.get(written.size() - 1).key())));
      }
    }
  }

  private static final class Watch {
    private final List<Probe> probes = new ArrayList<>();
    private List<CellSpan> spans = List.of();

    /** At an earlier time, a cell in the spans may not have expired yet. */
    private long deadSinceSeconds;

    synchronized Probe begin(long nowSeconds) {
      Probe probe = new Probe(this, nowSeconds < deadSinceSeconds ? List.of() : spans, nowSeconds);
      probes.add(probe);
      return probe;
    }

    synchronized void note(CellSpan written) {
      spans = newest(without(spans, written));
      for (Probe probe : probes) {
        probe.written = probe.written == null ? written : probe.written.hull(written);
      }
    }

    synchronized void end(Probe probe, @Nullable CellSpan deadRun) {
      probes.remove(probe);
      if (deadRun != null) {
        List<CellSpan> all =
            without(probe.nowSeconds < deadSinceSeconds ? List.of() : spans, deadRun);
        deadSinceSeconds = probe.nowSeconds;
        all.addAll(
            probe.written == null ? List.of(deadRun) : without(List.of(deadRun), probe.written));
        spans = newest(all);
      }
    }

    private static List<CellSpan> newest(List<CellSpan> all) {
      return List.copyOf(all.subList(Math.max(0, all.size() - MAX_SPANS_PER_ROW), all.size()));
    }

    private static List<CellSpan> without(List<CellSpan> spans, CellSpan removed) {
      List<CellSpan> left = new ArrayList<>();
      for (CellSpan span : spans) {
        left.add(span.before(removed.from()));
        left.add(span.startingAt(removed.to()));
      }
      left.removeIf(CellSpan::isEmpty);
      return left;
    }
  }
}
