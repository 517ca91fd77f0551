package org.thriftstore.store.mapdb.merge;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DiskReserve;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.write.Journal;

/**
 * Moves the journal's writes into data files, one flush at a time. It never waits for compaction.
 */
public final class Flusher {
  /** A quiet server flushes, so that deletions and expiry free space without further writes. */
  private static final long IDLE_SECONDS = 30;

  private static final long NEGLIGIBLE_BYTES = 1 << 20;

  private final StoreContext context;
  private final Inventory inventory;
  private final LogDirectory logDirectory;
  private final Journal journal;
  private final Compactor compactor;
  private final AtomicLong flushes = new AtomicLong();

  /** Whether memtables are frozen, by a flush that failed. */
  private boolean unfinished;

  private long lastLoggedBytes;
  private long lastWriteSeconds;

  public Flusher(
      StoreContext context,
      Inventory inventory,
      LogDirectory logDirectory,
      Journal journal,
      Compactor compactor) {
    this.context = context;
    this.inventory = inventory;
    this.logDirectory = logDirectory;
    this.journal = journal;
    this.compactor = compactor;
  }

  public long flushes() {
    return flushes.get();
  }

  public synchronized void flushIfDue() throws IOException {
    try {
      prepare();
      if (isDue()) {
        flushOnce();
      }
      journal.reportFlush(null);
    } catch (IOException | RuntimeException | Error e) {
      journal.reportFlush(e);
      if (e instanceof IOException) {
        context.reserve().spendBallast();
      }
      throw e;
    }
  }

  private void prepare() throws IOException {
    journal.checkOpen();
    if (inventory.isInDoubt()) {
      inventory.commit(Edit.NOTHING);
    }
  }

  private boolean isDue() {
    long logged = journal.loggedBytes();
    long nowSeconds = context.nowSeconds();
    if (logged != lastLoggedBytes || nowSeconds < lastWriteSeconds) {
      lastLoggedBytes = logged;
      lastWriteSeconds = nowSeconds;
    }
    boolean diskIsFull = context.reserve().room() != DiskReserve.Room.ANYTHING;
    return inventory.firstSegment() < journal.segmentNumber()
        || journal.needsFlush()
        || (diskIsFull && !journal.isEmpty())
        || (nowSeconds - lastWriteSeconds >= IDLE_SECONDS && logged > 0 && mayFreeSpace(logged));
  }

  /** Whether the journal may overwrite or delete data in files, or is largely garbage itself. */
  private boolean mayFreeSpace(long loggedBytes) {
    long lastingBytes = 0;
    for (Tree tree : inventory.trees()) {
      try (Lease lease = tree.lease()) {
        for (Memtable memtable : lease.memtables()) {
          if (!memtable.isEmpty() && !lease.files().isEmpty()) {
            return true;
          }
          lastingBytes += memtable.hasPassingData() ? 0 : memtable.heapBytes();
        }
      }
    }
    return loggedBytes >= 2 * lastingBytes + NEGLIGIBLE_BYTES;
  }

  /** Returns once every write that was applied before is in a data file. */
  public synchronized void flush() throws IOException {
    prepare();
    if (unfinished) {
      flushOnce();
    }
    if (!journal.isEmpty()) {
      flushOnce();
    }
  }

  private void flushOnce() throws IOException {
    if (!unfinished) {
      journal.rotate();
      unfinished = true;
    }
    finish(Manifest.LogStart.inUse(logDirectory.path(), journal.segmentNumber()));
  }

  /** Closes the journal, whose writes have been stopped, and flushes. It leaves no log behind. */
  public synchronized void close() throws IOException {
    journal.closeSegment();
    context.stop().check();
    if (unfinished) {
      finish(Manifest.LogStart.inUse(logDirectory.path(), journal.segmentNumber()));
    }
    inventory.trees().forEach(Tree::freeze);
    finish(Manifest.LogStart.unused(journal.segmentNumber() + 1));
  }

  private void finish(Manifest.LogStart log) throws IOException {
    inventory.commit(Edit.ofFlush(FlushedFiles.write(context, inventory, Flusher::frozenIn), log));
    unfinished = false;
    flushes.incrementAndGet();
    compactor.wake();
    logDirectory.deleteBefore(log.firstSegment());
  }

  private static List<Memtable> frozenIn(Lease lease) {
    Memtable frozen = lease.frozen();
    return frozen == null ? List.of() : List.of(frozen);
  }
}
