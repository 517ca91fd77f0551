package org.thriftstore.store.mapdb.write;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.Signal;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.LogSegment;
import org.thriftstore.store.mapdb.tree.Inventory;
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

  private final MapDbOptions options;
  private final Inventory inventory;
  private final LogDirectory logDirectory;
  private final Signal flushWanted;
  private final RowLocks locks = new RowLocks();
  private final AtomicLong memtableBytes = new AtomicLong();
  private volatile LogSegment segment;
  private final long emptySegmentBytes;
  private volatile boolean closed;
  private @Nullable Throwable flushFailure;

  public Journal(
      MapDbOptions options,
      Inventory inventory,
      LogDirectory logDirectory,
      LogSegment segment,
      Signal flushWanted) {
    this.options = options;
    this.inventory = inventory;
    this.logDirectory = logDirectory;
    this.segment = segment;
    this.flushWanted = flushWanted;
    emptySegmentBytes = segment.size();
  }

  /** Waits until the memtables have room, which slows writers to the pace of flushes, and locks. */
  public RowLocks.Held admit(List<Bytes> keys) {
    if (needsFlush()) {
      flushWanted.raise();
      awaitRoom();
    }
    return locks.lock(keys);
  }

  private synchronized void awaitRoom() {
    while (!hasRoom() && !closed) {
      if (flushFailure != null) {
        throw new RequestException(
            Kind.UNAVAILABLE,
            "No write is taken until data can be flushed to "
                + options.dataDirectory()
                + ": "
                + flushFailure,
            flushFailure);
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RequestException(Kind.UNAVAILABLE, "The write was interrupted", e);
      }
    }
  }

  /** Logs and applies updates, under the locks from {@link #admit}. */
  public Receipt commit(List<TreeUpdate> updates, long nowSeconds) {
    checkOpen();
    if (inventory.isInDoubt()) {
      throw new RequestException(
          Kind.UNAVAILABLE,
          "No write is taken until the manifest in " + options.dataDirectory() + " can be saved");
    }
    LogSegment current = segment;
    if (updates.isEmpty()) {
      return new Receipt(current, current.size());
    }
    long offset = current.append(LogRecords.encode(updates));
    long growth = 0;
    for (TreeUpdate update : updates) {
      growth += update.tree().apply(update.update(), nowSeconds);
    }
    if (growth != 0) {
      memtableBytes.addAndGet(growth);
    }
    return new Receipt(current, offset);
  }

  public void checkOpen() {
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

  public synchronized boolean isWritable() {
    return !closed
        && segment.isHealthy()
        && !inventory.isInDoubt()
        && (flushFailure == null || hasRoom());
  }

  /** Returns once the writes that were under way have been applied. */
  public void awaitWriters() {
    locks.lockAll().release();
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
    double limit = fraction * options.memtableBytes();
    return memtableBytes.get() >= limit
        || loggedBytes() >= LOG_BYTES_PER_MEMTABLE_BYTE * limit
        || segment.hasFailed();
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
    RowLocks.Held all = locks.lockAll();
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
      memtableBytes.set(0);
    } finally {
      all.release();
    }
    reportFlush(null);
    closeQuietly(old);
  }

  public void stopWrites() {
    closed = true;
    reportFlush(null);
    awaitWriters();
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
