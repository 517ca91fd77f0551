package org.thriftstore.store.mapdb.merge;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Monitor;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.Activities;
import org.thriftstore.store.mapdb.Signal;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.Worker;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.DiskReserve;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;

/** Merges files in the background, on two threads so that small merges go on beside a large one. */
public final class Compactor {
  private static final int THREADS = 2;
  private static final Duration PERIOD = Duration.ofSeconds(1);

  /** A merge that fails for lack of space would fill the disk again at each try. */
  private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

  private static final long BYTES_PER_SPACE_CHECK = 512 << 10;

  /** After each such step. It holds all merges to 20 MB a second, and an eighth of one core. */
  private static final Duration YIELD_TO_CLIENTS = Duration.ofMillis(24);

  /** So many files show that merging has fallen behind. A few more, and writers are slowed. */
  private static final int URGENT_FILES = 16;

  private record Candidate(StoredTable stored, Tree tree, int files) {}

  /** A tree is left alone until the time has come, or its files have changed. */
  private record Pause(long untilNanos, int files) {}

  private final StoreContext context;
  private final Inventory inventory;
  private final List<Signal> signals = new ArrayList<>();
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicLong compactions = new AtomicLong();
  private final AtomicInteger requested = new AtomicInteger();
  private final AtomicLong wakings = new AtomicLong();
  private final DeletedBytes deletedBytes = new DeletedBytes(this::checkRunning);
  private final OverwrittenBytes overwrittenBytes = new OverwrittenBytes();
  private final Multiset<Tree> merging = ConcurrentHashMultiset.create();
  private final Map<Tree, Pause> pauses = new MapMaker().weakKeys().makeMap();
  private final Set<DataFile> damaged = ConcurrentHashMap.newKeySet();

  /** The inputs of the merges under way, which are claimed and given back under the monitor. */
  private final Set<DataFile> busy = ConcurrentHashMap.newKeySet();

  private final Monitor monitor = new Monitor();
  private volatile boolean stopping;

  public Compactor(StoreContext context, Inventory inventory) {
    this.context = context;
    this.inventory = inventory;
    for (int i = 0; i < THREADS; i++) {
      Signal signal = new Signal();
      signals.add(signal);
      workers.add(new Worker("compaction", signal, PERIOD, context.stop(), this::visitTrees));
    }
  }

  public void start() {
    workers.forEach(Worker::start);
  }

  void wake() {
    wakings.incrementAndGet();
    signals.forEach(Signal::raise);
  }

  public long compactions() {
    return compactions.get();
  }

  public boolean isMerging(Tree tree) {
    return merging.contains(tree);
  }

  /** The tree with the most files slows its reads the most. After a flush that is judged anew. */
  private void visitTrees() throws IOException {
    long seenWakings = wakings.get();
    List<Candidate> candidates = new ArrayList<>();
    for (StoredTable stored : inventory.tables()) {
      stored.trees().forEach(tree -> candidates.add(new Candidate(stored, tree, tree.fileCount())));
    }
    candidates.removeIf(candidate -> candidate.files == 0 || isPaused(candidate));
    candidates.sort(Comparator.comparingInt(Candidate::files).reversed());
    for (Candidate candidate : candidates) {
      while (compactIfUseful(candidate.stored, candidate.tree)) {
        if (wakings.get() != seenWakings) {
          return;
        }
      }
    }
  }

  private boolean isPaused(Candidate candidate) {
    Pause pause = pauses.get(candidate.tree);
    return pause != null
        && pause.files == candidate.files
        && System.nanoTime() - pause.untilNanos < 0;
  }

  private boolean compactIfUseful(StoredTable stored, Tree tree) throws IOException {
    checkRunning();
    try (Lease lease = tree.lease()) {
      lease.letMemtablesGo();
      List<DataFile> free =
          lease.files().stream()
              .filter(file -> !busy.contains(file) && !damaged.contains(file))
              .toList();
      try {
        List<DataFile> inputs = choose(free, stored.secondsIn(tree, context.nowSeconds()));
        if (inputs.isEmpty() || !claim(tree, inputs)) {
          return false;
        }
        mergeClaimed(stored, tree, lease, inputs);
        return true;
      } catch (DamagedFileException e) {
        // It must stay as it is for a repair, and the other files can be merged without it.
        free.stream()
            .filter(file -> file.location().paths().contains(e.file()))
            .forEach(damaged::add);
        pause(tree);
        throw e;
      } catch (IOException | RequestException e) {
        pause(tree);
        throw e;
      }
    }
  }

  /** Only a merge that is likely to free space may use the disk's reserve. */
  private List<DataFile> choose(List<DataFile> free, long nowSeconds) {
    List<DataFile> tier = CompactionPolicy.forFewerFiles(free);
    return !tier.isEmpty()
            && context.reserve().fits(tier.stream().mapToLong(DataFile::diskBytes).sum())
        ? tier
        : CompactionPolicy.forSpace(free, nowSeconds, overwrittenBytes::of, deletedBytes::of);
  }

  private void pause(Tree tree) {
    pauses.put(tree, new Pause(System.nanoTime() + RETRY_AFTER.toNanos(), tree.fileCount()));
  }

  private boolean claim(Tree tree, List<DataFile> inputs) {
    monitor.enter();
    try {
      return inputs.stream().noneMatch(busy::contains)
          && tree.hasAll(inputs)
          && busy.addAll(inputs);
    } finally {
      monitor.leave();
    }
  }

  /** Merges the files of each of a table's trees into one, on the caller's thread. */
  public void compact(StoredTable stored) throws IOException {
    requested.incrementAndGet();
    try {
      mergeEachTree(stored);
    } finally {
      requested.decrementAndGet();
    }
  }

  private void mergeEachTree(StoredTable stored) throws IOException {
    for (Tree tree : stored.trees()) {
      for (boolean merged = false; !merged && tree.fileCount() > 0; ) {
        try (Lease lease = tree.lease()) {
          lease.letMemtablesGo();
          List<DataFile> files = lease.files();
          monitor.enterWhenUninterruptibly(
              monitor.newGuard(() -> files.stream().noneMatch(busy::contains)));
          monitor.leave();
          merged = claim(tree, files);
          if (merged) {
            mergeClaimed(stored, tree, lease, files);
          }
        } catch (CancellationException e) {
          if (!tree.isDropped()) {
            throw new RequestException(Kind.UNAVAILABLE, "The server is shutting down", e);
          }
        }
      }
    }
  }

  private void mergeClaimed(StoredTable stored, Tree tree, Lease lease, List<DataFile> inputs)
      throws IOException {
    long bytes = inputs.stream().mapToLong(file -> file.contents().entryBytes()).sum();
    merging.add(tree);
    try (Activities.Activity activity =
        context.activities().begin(StoreStatistics.Task.COMPACTION, stored.table(), bytes)) {
      lease.keepOnly(inputs);
      DataFile merged =
          FileMerge.ofFiles(
                  tree,
                  inputs,
                  stored.gcGraceSeconds(tree),
                  stored.secondsIn(tree, context.nowSeconds()),
                  new Watch(tree, activity))
              .writeTo(context.file(inventory.newNumber()), context.cache(), bytes);
      inventory.commit(Edit.ofCompaction(tree, inputs, merged));
      compactions.incrementAndGet();
    } finally {
      merging.remove(tree);
      monitor.enter();
      try {
        inputs.forEach(busy::remove);
      } finally {
        monitor.leave();
      }
    }
  }

  /** Ends a merge that has become useless, or that would take the last of the disk. */
  private final class Watch implements FileMerge.Observer {
    private final Tree tree;
    private final Activities.Activity activity;
    private long uncheckedBytes;

    Watch(Tree tree, Activities.Activity activity) {
      this.tree = tree;
      this.activity = activity;
    }

    @Override
    public void passed(int rows, int bytes) throws IOException {
      checkRunning();
      if (tree.isDropped()) {
        throw new CancellationException();
      }
      activity.advance(bytes);
      uncheckedBytes += bytes;
      if (uncheckedBytes >= BYTES_PER_SPACE_CHECK) {
        uncheckedBytes = 0;
        if (context.reserve().isUsedUp()) {
          throw new IOException(
              "no room for the merged file in " + context.options().dataDirectory());
        }
        if (!isUrgent()) {
          Uninterruptibles.sleepUninterruptibly(YIELD_TO_CLIENTS.multipliedBy(merging.size()));
        }
      }
    }
  }

  private boolean isUrgent() {
    // With no thread free, any other tree's merge must wait for these.
    Collection<Tree> waiting = merging.size() < THREADS ? merging : inventory.trees();
    return waiting.stream().anyMatch(tree -> tree.fileCount() >= URGENT_FILES)
        || requested.get() > 0
        || context.reserve().room() != DiskReserve.Room.ANYTHING;
  }

  private void checkRunning() {
    if (stopping || context.stop().isTripped()) {
      throw new CancellationException();
    }
  }

  /** Abandons the merges under way, and returns when they have ended. */
  public void stop() {
    stopping = true;
    workers.forEach(Worker::stop);
    monitor.enterWhenUninterruptibly(monitor.newGuard(busy::isEmpty));
    monitor.leave();
  }
}
