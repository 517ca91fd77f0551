package org.thriftstore.store.mapdb.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowUpdate;

/** The log-structured merge tree of one table or one index. A truncation starts a new one. */
public final class Tree {
  /** What a flush or a compaction does to the files. */
  public record Replacement(List<DataFile> removed, @Nullable DataFile added, boolean endsFlush) {
    List<DataFile> applyTo(List<DataFile> files) {
      List<DataFile> changed = new ArrayList<>(files);
      changed.removeAll(removed);
      if (added != null) {
        changed.add(added);
      }
      return changed;
    }
  }

  private static final int MONITORS = 32;

  private final long id;
  private final DeadSpans deadSpans = new DeadSpans();

  /** A row's monitor makes a change to its memtable and to its dead spans one step. */
  private final Object[] monitors = new Object[MONITORS];

  private volatile View view;
  private volatile boolean dropped;

  /** Takes over the first reference to each file. */
  public Tree(long id, List<DataFile> files) {
    this.id = id;
    view = new View(new Memtable(), null, files);
    Arrays.setAll(monitors, unused -> new Object());
  }

  public long id() {
    return id;
  }

  public boolean isDropped() {
    return dropped;
  }

  /** The current view, whose files may be gone at any moment. */
  public View peek() {
    return view;
  }

  /** The current view, which the caller must release. */
  public View acquire() {
    while (true) {
      View current = view;
      if (current.tryRetain()) {
        return current;
      }
    }
  }

  /** Applies an update to the memtable, and gives the growth in bytes of heap. */
  public long apply(RowUpdate update, long nowSeconds) {
    synchronized (monitorOf(update.rowKey())) {
      deadSpans.noteWrite(update);
      return view.active().apply(update, nowSeconds);
    }
  }

  /** The visible entries in some spans of a row, as the row is now. */
  public VisibleEntries read(
      Bytes rowKey, List<CellSpan> spans, boolean reversed, long nowSeconds) {
    if (!deadSpans.watches(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds, null);
    }
    synchronized (monitorOf(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds, deadSpans.probe(rowKey));
    }
  }

  private VisibleEntries read(
      Bytes rowKey,
      List<CellSpan> spans,
      boolean reversed,
      long nowSeconds,
      DeadSpans.@Nullable Probe probe) {
    View acquired = acquire();
    try {
      MergedRow row = new MergedRow(acquired.parts(rowKey), nowSeconds);
      return new VisibleEntries(
          row,
          spans,
          reversed,
          probe == null ? List.of() : probe.known(),
          deadRun -> {
            acquired.release();
            deadSpans.report(rowKey, probe, deadRun);
          });
    } catch (RuntimeException e) {
      acquired.release();
      deadSpans.report(rowKey, probe, null);
      throw e;
    }
  }

  /** Reads a row whose parts a scan has found, under a view that the scan holds. */
  public VisibleEntries readScanned(
      Bytes rowKey, List<RowPart> parts, List<CellSpan> spans, boolean reversed, long nowSeconds) {
    if (deadSpans.watches(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds);
    }
    return new VisibleEntries(
        new MergedRow(parts, nowSeconds),
        spans,
        reversed,
        List.of(),
        deadRun -> deadSpans.report(rowKey, null, deadRun));
  }

  private Object monitorOf(Bytes rowKey) {
    return monitors[Math.floorMod(rowKey.hashCode(), MONITORS)];
  }

  /** Takes a reference to each of some current files, unless the tree has been dropped. */
  public synchronized boolean retain(List<DataFile> files) {
    if (!dropped) {
      files.forEach(DataFile::retain);
    }
    return !dropped;
  }

  /** Sets the memtable aside for a flush. No write may be under way, and no flush. */
  public synchronized void freeze() {
    if (!view.active().isEmpty()) {
      publish(new View(new Memtable(), view.active(), view.files()));
    }
  }

  public synchronized void replace(Replacement replacement) {
    Memtable frozen = replacement.endsFlush() ? null : view.frozen();
    publish(new View(view.active(), frozen, replacement.applyTo(view.files())));
    replacement.removed().forEach(DataFile::release);
  }

  /** Lets go of everything. The files are deleted when their last reader has finished. */
  synchronized void drop() {
    dropped = true;
    List<DataFile> files = view.files();
    publish(new View(new Memtable(), null, List.of()));
    files.forEach(DataFile::release);
  }

  private void publish(View next) {
    View previous = view;
    view = next;
    previous.release();
  }
}
