package org.thriftstore.store.mapdb.tree;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowUpdate;

/** The log-structured merge tree of one table or one index. A truncation starts a new one. */
public final class Tree implements AutoCloseable {
  /**
   * Figures that need no lease.
   *
   * @param rows the sum over files and memtables
   */
  public record Size(int files, long diskBytes, long memtableBytes, long rows) {}

  private static final int MONITORS = 32;

  private final long id;
  private final DeadSpans deadSpans = new DeadSpans();
  private final Set<RowWalk> walks = ConcurrentHashMap.newKeySet();

  /** A row's monitor makes a change to its memtable and to its dead spans one step. */
  private final Object[] monitors = new Object[MONITORS];

  private volatile Version version;
  private volatile boolean dropped;
  private volatile boolean closed;

  /** Takes the open files over. */
  public Tree(long id, List<DataFile> files) {
    this.id = id;
    version =
        new Version(
            new Memtable(), null, new FileSet(files.stream().map(SharedFile::new).toList()));
    Arrays.setAll(monitors, unused -> new Object());
  }

  public long id() {
    return id;
  }

  /** A dropped tree reads as empty. */
  public boolean isDropped() {
    return dropped;
  }

  public int fileCount() {
    return version.files().files().size();
  }

  public boolean isEmpty() {
    Version current = version;
    return current.files().files().isEmpty()
        && current.frozen() == null
        && current.active().isEmpty();
  }

  public Size size() {
    Version current = version;
    List<DataFile> files = current.files().files();
    List<Memtable> memtables = current.memtables();
    return new Size(
        files.size(),
        files.stream().mapToLong(DataFile::diskBytes).sum(),
        memtables.stream().mapToLong(Memtable::heapBytes).sum(),
        files.stream().mapToLong(file -> file.contents().rows()).sum()
            + memtables.stream().mapToLong(Memtable::rowCount).sum());
  }

  /** Whether no compaction has replaced any of these files. */
  public boolean hasAll(List<DataFile> files) {
    return version.files().files().containsAll(files);
  }

  public Lease lease() {
    while (true) {
      Version current = version;
      checkOpen();
      if (current.files().tryRetain()) {
        return new Lease(current);
      }
    }
  }

  public RowWalk walk(KeySpan span) {
    RowWalk walk = new RowWalk(this, span);
    walks.add(walk);
    return walk;
  }

  void forget(RowWalk walk) {
    walks.remove(walk);
  }

  @SuppressWarnings("ReferenceEquality") // Each change makes a new one.
  boolean isAt(Version other) {
    return version == other;
  }

  void checkOpen() {
    if (closed) {
      throw new RequestException(Kind.UNAVAILABLE, "The server is shutting down");
    }
  }

  /** Applies an update to the memtable, and gives the growth in bytes of heap. */
  public long apply(RowUpdate update, long nowSeconds) {
    synchronized (monitorOf(update.rowKey())) {
      deadSpans.noteWrite(update);
      return version.active().apply(update, nowSeconds);
    }
  }

  /** The visible entries in some spans of a row, as the row is now, under a lease of their own. */
  public VisibleEntries read(
      Bytes rowKey, List<CellSpan> spans, boolean reversed, long nowSeconds) {
    if (!deadSpans.watches(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds, null);
    }
    synchronized (monitorOf(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds, deadSpans.probe(rowKey, nowSeconds));
    }
  }

  private VisibleEntries read(
      Bytes rowKey,
      List<CellSpan> spans,
      boolean reversed,
      long nowSeconds,
      DeadSpans.@Nullable Probe probe) {
    Lease lease = lease();
    try {
      MergedRow row = new MergedRow(lease.parts(rowKey), nowSeconds);
      lease.letMemtablesGo();
      return new VisibleEntries(
          this,
          row,
          spans,
          reversed,
          probe == null ? List.of() : probe.known(),
          deadRun -> {
            lease.close();
            deadSpans.report(rowKey, probe, deadRun);
          });
    } catch (RuntimeException e) {
      lease.close();
      deadSpans.report(rowKey, probe, null);
      throw e;
    }
  }

  /** Reads the row at which a walk stands. Close the result before the walk moves on. */
  public VisibleEntries read(
      MergedRows.KeyedParts row, List<CellSpan> spans, boolean reversed, long nowSeconds) {
    Bytes rowKey = row.rowKey();
    if (deadSpans.watches(rowKey)) {
      return read(rowKey, spans, reversed, nowSeconds);
    }
    return new VisibleEntries(
        this,
        new MergedRow(row.parts(), nowSeconds),
        spans,
        reversed,
        List.of(),
        deadRun -> deadSpans.report(rowKey, null, deadRun));
  }

  private Object monitorOf(Bytes rowKey) {
    return monitors[Math.floorMod(rowKey.hashCode(), MONITORS)];
  }

  /** Sets the memtable aside for a flush. No write may be under way, and no flush. */
  public synchronized void freeze() {
    if (!version.active().isEmpty()) {
      checkState(version.frozen() == null, "Tree %s is being flushed already", id);
      version = new Version(new Memtable(), version.active(), version.files());
    }
  }

  /** Follows a commit of the manifest. */
  synchronized void replace(Edit.Replacement replacement) {
    checkState(hasAll(replacement.removed()), "Tree %s lacks a file that was merged", id);
    List<SharedFile> files = new ArrayList<>();
    for (SharedFile shared : version.files().shared()) {
      if (replacement.removed().contains(shared.file())) {
        shared.markObsolete();
      } else {
        files.add(shared);
      }
    }
    if (replacement.added() != null) {
      files.add(new SharedFile(replacement.added()));
    }
    Memtable frozen = replacement.endsFlush() ? null : version.frozen();
    publish(new Version(version.active(), frozen, new FileSet(files)));
  }

  List<Long> fileNumbers() {
    return version.files().files().stream().map(file -> file.location().number()).toList();
  }

  /** Follows a commit of the manifest. The files are deleted when their last lease ends. */
  synchronized void drop() {
    dropped = true;
    version.files().shared().forEach(SharedFile::markObsolete);
    publish(Version.empty());
  }

  /** Ends every read soon. The files are closed when their last lease ends. */
  @Override
  public synchronized void close() {
    closed = true;
    publish(Version.empty());
  }

  private void publish(Version next) {
    Version previous = version;
    version = next;
    walks.forEach(RowWalk::revoke);
    previous.files().release();
  }
}
