package org.thriftstore.store.mapdb.merge;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.View;
import org.thriftstore.store.mapdb.write.Journal;

/** Moves the journal's writes into data files, one flush at a time. */
public final class Flusher {
  /** A quiet server flushes, so that deletions and expiry free space without further writes. */
  private static final long IDLE_SECONDS = 30;

  private static final long NEGLIGIBLE_BYTES = 1 << 20;

  private final MapDbOptions options;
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
      MapDbOptions options,
      Inventory inventory,
      LogDirectory logDirectory,
      Journal journal,
      Compactor compactor) {
    this.options = options;
    this.inventory = inventory;
    this.logDirectory = logDirectory;
    this.journal = journal;
    this.compactor = compactor;
  }

  public long flushes() {
    return flushes.get();
  }

  public void flushIfDue() throws IOException {
    try {
      inventory.settle();
      if (isDue()) {
        compactor.awaitFewFiles();
        flushOnce();
      }
      journal.reportFlush(null);
    } catch (IOException | RuntimeException | Error e) {
      journal.reportFlush(e);
      throw e;
    }
  }

  private synchronized boolean isDue() {
    long logged = journal.loggedBytes();
    if (logged != lastLoggedBytes) {
      lastLoggedBytes = logged;
      lastWriteSeconds = options.nowSeconds();
    }
    boolean idle = options.nowSeconds() - lastWriteSeconds >= IDLE_SECONDS;
    return unfinished || journal.needsFlush() || (idle && mayFreeSpace(logged));
  }

  /** Whether the journal may overwrite or delete data in files, or is largely garbage itself. */
  private boolean mayFreeSpace(long loggedBytes) {
    List<View> written =
        inventory.trees().stream()
            .map(Tree::peek)
            .filter(view -> !view.active().isEmpty())
            .toList();
    long lastingBytes =
        written.stream()
            .map(View::active)
            .filter(memtable -> !memtable.hasPassingData())
            .mapToLong(Memtable::heapBytes)
            .sum();
    return loggedBytes >= 2 * lastingBytes + NEGLIGIBLE_BYTES
        || written.stream().anyMatch(view -> !view.files().isEmpty());
  }

  /** Returns once every write that was acknowledged before is in a data file. */
  public synchronized void flush() throws IOException {
    inventory.settle();
    if (unfinished) {
      flushOnce();
    }
    if (journal.loggedBytes() > 0) {
      flushOnce();
    }
  }

  private synchronized void flushOnce() throws IOException {
    if (!unfinished) {
      journal.rotate();
      unfinished = true;
    }
    finish(journal.segmentNumber(), /* logInUse= */ true);
  }

  /** The last flush, after the journal has been closed. It leaves no log behind. */
  public synchronized void flushForClose() throws IOException {
    if (unfinished) {
      finish(journal.segmentNumber(), /* logInUse= */ true);
    }
    inventory.trees().forEach(Tree::freeze);
    finish(journal.segmentNumber() + 1, /* logInUse= */ false);
  }

  private void finish(long firstSegment, boolean logInUse) throws IOException {
    inventory.endFlush(writeFrozen(options, inventory), firstSegment, logInUse);
    unfinished = false;
    flushes.incrementAndGet();
    compactor.wake();
    logDirectory.deleteBefore(firstSegment);
  }

  /** Writes a file for each frozen memtable, or none at all. */
  public static Map<Tree, Tree.Replacement> writeFrozen(MapDbOptions options, Inventory inventory)
      throws IOException {
    Map<Tree, Tree.Replacement> flushed = new HashMap<>();
    boolean complete = false;
    try {
      for (StoredTable stored : inventory.tables()) {
        for (Tree tree : stored.trees()) {
          Memtable frozen = tree.peek().frozen();
          if (frozen != null) {
            DataFile file =
                FileMerge.ofMemtables(
                        List.of(frozen), stored.gcGraceSeconds(tree), options.nowSeconds())
                    .writeTo(inventory.newFile(), frozen.heapBytes());
            flushed.put(tree, new Tree.Replacement(List.of(), file, /* endsFlush= */ true));
          }
        }
      }
      complete = true;
      return flushed;
    } finally {
      if (!complete) {
        flushed.values().stream()
            .map(Tree.Replacement::added)
            .filter(Objects::nonNull)
            .forEach(DataFile::release);
      }
    }
  }
}
