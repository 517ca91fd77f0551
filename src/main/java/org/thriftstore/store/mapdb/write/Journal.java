package org.thriftstore.store.mapdb.write;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.Signal;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DiskReserve;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.LogSegment;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.RowLocks;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;

/**
 * The writes that no data file has yet. They are in the current log segment and in the trees'
 * active memtables, which are all replaced together, so one flush makes one segment obsolete.
 */
public final class Journal {
  /** A place in the log. */
  public record Receipt(LogSegment segment, long offset) {}

  /** Overwrites grow the log but not the memtables, and the log's size is the time to restart. */
  private static final int LOG_BYTES_PER_MEMTABLE_BYTE = 3;

  private static final double FLUSH_AT_FRACTION = 0.75;
  private static final int SYNCS_BEFORE_ROTATION = 3;

  /** The periodic sync comes early after this much, or a rotation would wait long for its own. */
  private static final long BYTES_PER_SYNC = 16 << 20;

  /** The free space is looked at each time that the log has grown by this much. */
  private static final long BYTES_PER_MEASUREMENT = 256 << 10;

  private final StoreContext context;
  private final MapDbOptions options;
  private final Inventory inventory;
  private final LogDirectory logDirectory;
  private final Signal flushWanted;
  private final Signal syncWanted;
  private final AtomicLong memtableBytes = new AtomicLong();
  private final long emptySegmentBytes;
  private volatile long frozenBytes;
  private volatile LogSegment segment;

  /** The log has this timestamp already, so a record need not repeat it. */
  private volatile long loggedTimestamp;

  private volatile boolean closed;
  private volatile @Nullable Throwable flushFailure;

  public Journal(
      StoreContext context,
      Inventory inventory,
      LogDirectory logDirectory,
      LogSegment segment,
      Signal flushWanted,
      Signal syncWanted) {
    this.context = context;
    this.options = context.options();
    this.inventory = inventory;
    this.logDirectory = logDirectory;
    this.segment = segment;
    this.flushWanted = flushWanted;
    this.syncWanted = syncWanted;
    emptySegmentBytes = segment.size();
    loggedTimestamp = context.timestamps().last();
    // A start that had no room to flush leaves what it replayed in memory.
    inventory.trees().forEach(tree -> memtableBytes.addAndGet(tree.size().memtableBytes()));
  }

  /** Slows writers to the pace of flushes, waits until the memtables have room, and locks. */
  public RowLocks.Held admit(List<Bytes> keys) {
    if (needsFlush()) {
      flushWanted.raise();
      awaitRoom();
    }
    return inventory.locks().lock(keys);
  }

  private synchronized void awaitRoom() {
    try {
      long pauseMillis = Throttle.pauseMillis(fill(), FLUSH_AT_FRACTION, 1);
      if (pauseMillis > 0 && flushFailure == null && !closed) {
        // A rotation ends the pause early.
        TimeUnit.MILLISECONDS.timedWait(this, pauseMillis);
      }
      while (!hasRoom()) {
        checkOpen();
        String problem = flushProblem();
        if (problem != null) {
          throw new RequestException(Kind.UNAVAILABLE, problem, flushFailure);
        }
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RequestException(Kind.UNAVAILABLE, "The write was interrupted", e);
    }
  }

  /**
   * Logs and applies updates, under the locks from {@link #admit}.
   *
   * @param onlyDeletes whether they may use the disk's reserve
   */
  public Receipt commit(List<TreeUpdate> updates, boolean onlyDeletes, long nowSeconds) {
    checkOpen();
    if (inventory.isInDoubt()) {
      throw new RequestException(Kind.UNAVAILABLE, manifestProblem());
    }
    LogSegment current = segment;
    if (updates.isEmpty()) {
      return new Receipt(current, current.size());
    }
    BytesBuilder record = LogRecords.encode(updates);
    checkDiskRoom(record.length(), onlyDeletes);
    long offset = append(current, record);
    if (offset % BYTES_PER_SYNC < record.length()) {
      syncWanted.raise();
    }
    apply(updates, nowSeconds);
    return new Receipt(current, offset);
  }

  /** Like {@link #commit}, for an index that a restart would build anew: nothing is logged. */
  public void applyUnlogged(List<TreeUpdate> updates, long nowSeconds) {
    checkOpen();
    checkDiskRoom(0, /* onlyDeletes= */ false);
    apply(updates, nowSeconds);
  }

  private void checkDiskRoom(int recordBytes, boolean onlyDeletes) {
    DiskReserve reserve = context.reserve();
    if (reserve.room() == DiskReserve.Room.ANYTHING
        && segment.size() % BYTES_PER_MEASUREMENT + recordBytes < BYTES_PER_MEASUREMENT) {
      return;
    }
    DiskReserve.Room room = reserve.measure(unflushedBytes(), recordBytes);
    if (room == DiskReserve.Room.NO_WRITE || (room == DiskReserve.Room.DELETIONS && !onlyDeletes)) {
      throw new RequestException(Kind.UNAVAILABLE, reserve.problem());
    }
  }

  private long append(LogSegment current, BytesBuilder record) {
    long timestamp = context.timestamps().last();
    boolean isNew = timestamp > loggedTimestamp;
    if (isNew) {
      LogRecords.addTimestamp(record, timestamp);
    }
    try {
      long offset = current.append(record);
      if (isNew) {
        loggedTimestamp = timestamp;
      }
      return offset;
    } catch (RequestException e) {
      context.reserve().spendBallast();
      throw e;
    } catch (RuntimeException | Error e) {
      context.stop().trip(e);
      throw e;
    }
  }

  private void apply(List<TreeUpdate> updates, long nowSeconds) {
    long growth = 0;
    try {
      for (TreeUpdate update : updates) {
        growth += update.tree().apply(update.update(), nowSeconds);
      }
    } catch (RuntimeException | Error e) {
      // The log has all of the write, and memory only some.
      context.stop().trip(e);
      throw e;
    }
    if (growth != 0) {
      memtableBytes.addAndGet(growth);
    }
  }

  public void checkOpen() {
    context.stop().check();
    if (closed) {
      throw new RequestException(Kind.UNAVAILABLE, "The server is shutting down");
    }
  }

  void awaitDurable(Receipt receipt) {
    if (options.syncsEachWrite()) {
      receipt.segment.awaitSync(receipt.offset);
    }
  }

  /** The periodic sync. */
  public void syncOrFlush() {
    if (!segment.trySync()) {
      flushWanted.raise();
    }
  }

  /** Learns whether there is room again, without waiting for a client to try. */
  public void probeDisk() {
    context.reserve().measure(unflushedBytes(), 0);
    if (!segment.isHealthy() && !segment.hasFailed()) {
      RowLocks.Held held = inventory.locks().lock(List.of(Bytes.EMPTY));
      try {
        checkOpen();
        append(segment, LogRecords.encode(List.of()));
      } finally {
        held.release();
      }
    }
  }

  /** Why writes are refused just now, or null. */
  public @Nullable String problem() {
    if (context.stop().isTripped()) {
      return context.stop().problem();
    } else if (context.reserve().room() != DiskReserve.Room.ANYTHING) {
      return context.reserve().problem();
    } else if (inventory.isInDoubt()) {
      return manifestProblem();
    } else if (!segment.isHealthy()) {
      return "The commit log in " + logDirectory.path() + " cannot be written";
    }
    return hasRoom() ? null : flushProblem();
  }

  private String manifestProblem() {
    return "No write is taken until the manifest in " + options.dataDirectory() + " can be saved";
  }

  private @Nullable String flushProblem() {
    Throwable failure = flushFailure;
    return failure == null
        ? null
        : "No write is taken until data can be flushed to "
            + options.dataDirectory()
            + ": "
            + failure;
  }

  /** A flush starts early, so that writes go on while it syncs the log and makes a new segment. */
  public boolean needsFlush() {
    return isPast(FLUSH_AT_FRACTION);
  }

  private boolean hasRoom() {
    return !isPast(1);
  }

  /** A segment that failed may have lost writes, which only a flush makes safe again. */
  private boolean isPast(double fraction) {
    return fill() >= fraction || segment.hasFailed();
  }

  /** How near the memtables, or the log, are to their limit. */
  private double fill() {
    long bytes = Math.max(memtableBytes.get(), loggedBytes() / LOG_BYTES_PER_MEMTABLE_BYTE);
    return (double) bytes / options.memtableBytes();
  }

  /** Whether a flush that began now would have nothing to do. */
  public boolean isEmpty() {
    return loggedBytes() == 0 && memtableBytes.get() == 0;
  }

  private long unflushedBytes() {
    return memtableBytes.get() + (inventory.firstSegment() < segmentNumber() ? frozenBytes : 0);
  }

  public long loggedBytes() {
    return segment.size() - emptySegmentBytes;
  }

  public long segmentNumber() {
    return segment.number();
  }

  /** Freezes every memtable, and goes on in a new segment. The last flush must have ended. */
  public void rotate() throws IOException {
    LogSegment old = segment;
    LogSegment next = LogSegment.create(logDirectory, old.number() + 1, options.syncsEachWrite());
    // Each of these covers what came during the one before, so little is left for the last.
    for (int i = 0; i < SYNCS_BEFORE_ROTATION; i++) {
      old.trySync();
    }
    RowLocks.Held all = inventory.locks().lockAll();
    try {
      // No write in the new segment may outlive one in the old that it built on.
      if (!old.trySync()) {
        LoggerFactory.getLogger(Journal.class)
            .error(
                "{} could not be synced; its writes are being flushed",
                logDirectory.segment(old.number()));
      }
      inventory.trees().forEach(Tree::freeze);
      segment = next;
      frozenBytes = memtableBytes.getAndSet(0);
    } finally {
      all.release();
    }
    reportFlush(null);
    closeQuietly(old);
  }

  /** Returns once the writes that were under way have been applied. */
  public void stopWrites() {
    closed = true;
    reportFlush(null);
    inventory.locks().lockAll().release();
  }

  /** Nothing may write or rotate any more. */
  public void closeSegment() {
    segment.trySync();
    closeQuietly(segment);
  }

  private void closeQuietly(LogSegment finished) {
    try {
      finished.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(Journal.class)
          .warn("Cannot close {}: {}", logDirectory.segment(finished.number()), e.toString());
    }
  }

  /** Wakes the writers that wait for room. They fail if the flush did. */
  public synchronized void reportFlush(@Nullable Throwable failure) {
    flushFailure = failure;
    notifyAll();
  }
}
