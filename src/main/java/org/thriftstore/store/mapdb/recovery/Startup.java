package org.thriftstore.store.mapdb.recovery;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.LogSegment;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.merge.FlushedFiles;
import org.thriftstore.store.mapdb.snapshot.Snapshots;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.write.LogRecords;

/**
 * Opens a store whose directories are locked: checks it, replays its log into data files, and
 * starts a new log. A crash or a refusal at any step loses nothing. Its first commit is also what
 * upgrades a store of format 1.
 */
public final class Startup {
  /** An opened store. */
  public record Opened(Inventory inventory, LogDirectory logDirectory, LogSegment segment) {}

  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);
  private static final Duration NOTABLE_CLOCK_STEP = Duration.ofMinutes(1);

  private final StoreContext context;
  private final MapDbOptions options;
  private final Disk disk;

  /** Whether a damaged or missing log is passed over, which only a repair may ask for. */
  private final boolean skipLostWrites;

  private long replayedBytes;
  private boolean hasRoomToFlush = true;

  public Startup(StoreContext context, boolean skipLostWrites) {
    this.context = context;
    this.options = context.options();
    this.disk = context.disk();
    this.skipLostWrites = skipLostWrites;
  }

  public Opened open() throws IOException {
    Survey survey = Survey.of(options, readManifest());
    refuseOutdatedManifest(options, survey);
    if (!skipLostWrites) {
      refuseMissingLog(options, survey);
    }
    context.timestamps().continueAfter(survey.manifest().progress().lastTimestamp());
    Inventory inventory = new TableOpener(context, survey.manifest(), survey.nextNumber()).open();
    try {
      Set<Long> stillUsed = inventory.fileNumbers();
      context.reserve().dropBallast();
      for (long number : survey.segments()) {
        replay(survey.log(), number, inventory);
      }
      deleteLeftovers(survey, inventory);
      LogSegment segment = startLog(survey, inventory);
      try {
        for (long number : Sets.difference(survey.manifest().fileNumbers(), stillUsed)) {
          context.file(number).delete();
        }
        survey.log().deleteBefore(inventory.firstSegment());
      } catch (IOException e) {
        segment.close();
        throw e;
      }
      warnIfClockWentBack();
      return new Opened(inventory, survey.log(), segment);
    } catch (IOException | RuntimeException e) {
      inventory.close();
      throw e;
    }
  }

  private Manifest readManifest() throws IOException {
    ManifestFile file = new ManifestFile(disk, options.dataDirectory());
    if (!file.exists()) {
      NewStore.checkEmpty(options);
      Manifest manifest =
          Manifest.ofNewStore(options.partitioner(), 1, 1, 0, Catalog.EMPTY, List.of());
      file.write(manifest);
      return manifest;
    }
    Manifest manifest = intact(file);
    if (!manifest.partitioner().equals(options.partitioner().className())) {
      throw new OperatorException(
          ("The data in %s is ordered by the partitioner %s, not %s. Set the Partitioner back, or copy"
                  + " the data to a new data directory.")
              .formatted(
                  options.dataDirectory(),
                  manifest.partitioner(),
                  options.partitioner().className()));
    }
    return manifest;
  }

  static Manifest intact(ManifestFile file) throws IOException {
    ManifestFile.Reading reading = file.inspect();
    if (reading.state() != ManifestFile.State.INTACT) {
      throw new DamagedFileException(file.path(), reading.state().symptom());
    }
    return reading.manifest();
  }

  static void refuseOutdatedManifest(MapDbOptions options, Survey survey) {
    if (survey.isManifestOutdated()) {
      throw new OperatorException(
          new ManifestFile(options.disk(), options.dataDirectory()).path()
              + " is older than the other files in its directory, whose newer data it would lose. Put the"
              + " newest manifest back, restore a snapshot into an empty directory, or run"
              + " `thriftstore recover` to set the newer files aside.");
    }
  }

  static void refuseMissingLog(MapDbOptions options, Survey survey) {
    List<Long> missing = survey.missingSegments();
    String lastUsed = survey.manifest().log().directory();
    if (!missing.isEmpty()) {
      throw new OperatorException(
          "The commit log "
              + survey.log().segment(missing.get(0))
              + " is missing, and may hold writes that "
              + options.dataDirectory()
              + " lacks. "
              + (lastUsed == null ? "" : "The last run kept its log in " + lastUsed + ". ")
              + "Start with that log, or run `thriftstore recover` to go on without it.");
    }
  }

  /** What a flush, a compaction, a snapshot or a load left when it was cut short. */
  private void deleteLeftovers(Survey survey, Inventory inventory) throws IOException {
    List<Path> garbage = survey.unlistedFiles();
    if (!garbage.isEmpty()) {
      settleManifest(inventory);
    }
    for (Path file : garbage) {
      disk.delete(file);
    }
    new Snapshots(disk, options.dataDirectory()).deleteDraft();
    disk.delete(NewStore.loadMark(options));
    disk.delete(NewStore.restoreMark(options));
  }

  /**
   * The last edit that was read may not be on the disk, after a kill or a failed sync. No file may
   * be deleted on its word until it is.
   */
  private void settleManifest(Inventory inventory) throws IOException {
    try {
      inventory.commit(Edit.NOTHING);
    } catch (IOException noRoomUntilTheyAreGone) {
      new ManifestFile(disk, options.dataDirectory()).sync();
    }
  }

  private void replay(LogDirectory log, long number, Inventory inventory) throws IOException {
    Map<Long, Tree> trees = Maps.uniqueIndex(inventory.trees(), Tree::id);
    long nowSeconds = options.nowSeconds();
    new SegmentReader(log, number)
        .read(
            payload -> {
              for (TreeUpdate update : LogRecords.decode(payload, trees, context.timestamps())) {
                replayedBytes += update.tree().apply(update.update(), nowSeconds);
              }
              if (replayedBytes >= options.memtableBytes() && hasRoomToFlush) {
                flushMidway(log, inventory);
              }
            },
            damage -> {
              if (!skipLostWrites) {
                throw damage;
              }
            });
  }

  /** The log stays whole, as a second replay changes nothing. */
  private void flushMidway(LogDirectory log, Inventory inventory) throws IOException {
    Map<Tree, Edit.Replacement> flushed = tryToFlush(inventory);
    hasRoomToFlush = flushed != null;
    if (flushed != null) {
      inventory.commit(
          Edit.ofFlush(flushed, Manifest.LogStart.inUse(log.path(), inventory.firstSegment())));
      replayedBytes = 0;
    }
  }

  private LogSegment startLog(Survey survey, Inventory inventory) throws IOException {
    LogDirectory log = survey.log();
    // Whatever is written from now on may build on these, which a kill left unsynced.
    for (long number : survey.segments()) {
      try (WritableFile replayed = disk.open(log.segment(number))) {
        replayed.sync();
      }
    }
    LogSegment segment = LogSegment.create(log, survey.nextSegment(), options.syncsEachWrite());
    try {
      Map<Tree, Edit.Replacement> flushed = tryToFlush(inventory);
      long firstSegment = flushed == null ? inventory.firstSegment() : segment.number();
      inventory.commit(
          Edit.ofFlush(
              flushed == null ? Map.of() : flushed,
              Manifest.LogStart.inUse(log.path(), firstSegment)));
      return segment;
    } catch (IOException | RuntimeException e) {
      segment.close();
      throw e;
    }
  }

  /**
   * Null if there is no room. The writes then stay in the log and in memory, where the last run had
   * them too, so that the server can start and be told to delete.
   */
  private @Nullable Map<Tree, Edit.Replacement> tryToFlush(Inventory inventory) throws IOException {
    try {
      Map<Tree, Edit.Replacement> flushed =
          FlushedFiles.write(context, inventory, Lease::memtables);
      flushed.keySet().forEach(Tree::freeze);
      return flushed;
    } catch (IOException e) {
      if (skipLostWrites) {
        throw e;
      }
      LOG.warn("Cannot flush the commit log to {} yet: {}", options.dataDirectory(), e.toString());
      return null;
    }
  }

  private void warnIfClockWentBack() {
    Instant last = Instant.EPOCH.plus(context.timestamps().last(), ChronoUnit.MICROS);
    if (options.clock().instant().plus(NOTABLE_CLOCK_STEP).isBefore(last)) {
      LOG.warn("The clock is behind the last run's. The server's timestamps go on from {}", last);
    }
  }
}
