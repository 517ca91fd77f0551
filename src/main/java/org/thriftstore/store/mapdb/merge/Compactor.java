package org.thriftstore.store.mapdb.merge;

import com.google.common.util.concurrent.Monitor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.Signal;
import org.thriftstore.store.mapdb.Worker;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;

/** Merges files in the background, on two threads so that small merges go on beside a large one. */
public final class Compactor {
  private static final int THREADS = 2;
  private static final Duration PERIOD = Duration.ofSeconds(1);

  /** A merge that fails for lack of space would fill the disk again at each try. */
  private static final long RETRY_SECONDS = 60;

  /** With more files in a tree, flushes wait for compaction, and so in turn do writers. */
  private static final int MAX_FILES_PER_TREE = 20;

  private record Job(Tree tree, int gcGraceSeconds, List<DataFile> inputs) {}

  private final MapDbOptions options;
  private final Inventory inventory;
  private final List<Signal> signals = new ArrayList<>();
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicLong compactions = new AtomicLong();
  private final Monitor monitor = new Monitor();
  private final Set<DataFile> busy = new HashSet<>();
  private final Set<DataFile> damaged = new HashSet<>();
  private long pausedUntilSeconds;
  private volatile boolean stopping;

  public Compactor(MapDbOptions options, Inventory inventory) {
    this.options = options;
    this.inventory = inventory;
    for (int i = 0; i < THREADS; i++) {
      Signal signal = new Signal();
      signals.add(signal);
      workers.add(new Worker("compaction", signal, PERIOD, this::compactWhileUseful));
    }
  }

  public void start() {
    workers.forEach(Worker::start);
  }

  void wake() {
    signals.forEach(Signal::raise);
  }

  public long compactions() {
    return compactions.get();
  }

  private void compactWhileUseful() throws IOException {
    for (Job job; (job = claimNext()) != null; ) {
      run(job);
    }
  }

  private @Nullable Job claimNext() {
    monitor.enter();
    try {
      long nowSeconds = options.nowSeconds();
      Job next = null;
      for (StoredTable stored :
          stopping || nowSeconds < pausedUntilSeconds
              ? List.<StoredTable>of()
              : inventory.tables()) {
        for (Tree tree : stored.trees()) {
          List<DataFile> files = tree.peek().files();
          // The tree with the most files slows its reads the most.
          if (!files.isEmpty()
              && (next == null || files.size() > next.tree.peek().files().size())) {
            List<DataFile> free =
                files.stream()
                    .filter(file -> !busy.contains(file) && !damaged.contains(file))
                    .toList();
            List<DataFile> inputs = CompactionPolicy.choose(free, nowSeconds);
            next = inputs.isEmpty() ? next : new Job(tree, stored.gcGraceSeconds(tree), inputs);
          }
        }
      }
      if (next != null) {
        busy.addAll(next.inputs);
      }
      return next;
    } finally {
      monitor.leave();
    }
  }

  /** Merges each tree's files into one, on the caller's thread. */
  public void compactAll() throws IOException {
    for (StoredTable stored : inventory.tables()) {
      for (Tree tree : stored.trees()) {
        List<DataFile> files;
        monitor.enterWhenUninterruptibly(monitor.newGuard(() -> !isBusy(tree)));
        try {
          files = tree.peek().files();
          busy.addAll(files);
        } finally {
          monitor.leave();
        }
        if (!files.isEmpty()) {
          run(new Job(tree, stored.gcGraceSeconds(tree), files));
        }
      }
    }
  }

  private void run(Job job) throws IOException {
    try {
      merge(job);
    } catch (DamagedFileException e) {
      // It must stay as it is for a repair, and the other files can be merged without it.
      withMonitor(
          () ->
              job.inputs.stream()
                  .filter(file -> file.location().paths().contains(e.file()))
                  .forEach(damaged::add));
      pause();
      throw e;
    } catch (IOException e) {
      pause();
      throw e;
    } finally {
      withMonitor(() -> job.inputs.forEach(busy::remove));
    }
  }

  private void merge(Job job) throws IOException {
    if (!job.tree.retain(job.inputs)) {
      return;
    }
    try {
      long bytes = job.inputs.stream().mapToLong(file -> file.contents().entryBytes()).sum();
      DataFile merged =
          FileMerge.ofFiles(
                  job.tree,
                  job.inputs,
                  job.gcGraceSeconds,
                  options.nowSeconds(),
                  () -> stopping || job.tree.isDropped())
              .writeTo(inventory.newFile(), bytes);
      inventory.replaceFiles(
          job.tree, new Tree.Replacement(job.inputs, merged, /* endsFlush= */ false));
      compactions.incrementAndGet();
    } finally {
      job.inputs.forEach(DataFile::release);
    }
  }

  private void pause() {
    withMonitor(() -> pausedUntilSeconds = options.nowSeconds() + RETRY_SECONDS);
  }

  private void withMonitor(Runnable action) {
    monitor.enter();
    try {
      action.run();
    } finally {
      monitor.leave();
    }
  }

  private boolean isBusy(Tree tree) {
    return tree.peek().files().stream().anyMatch(busy::contains);
  }

  /** Waits while a tree has too many files and a compaction is reducing them. */
  void awaitFewFiles() {
    monitor.enterWhenUninterruptibly(
        monitor.newGuard(
            () ->
                inventory.trees().stream()
                    .noneMatch(
                        tree -> tree.peek().files().size() > MAX_FILES_PER_TREE && isBusy(tree))));
    monitor.leave();
  }

  /** Abandons the merges under way. */
  public void stop() {
    stopping = true;
    workers.forEach(Worker::stop);
  }
}
