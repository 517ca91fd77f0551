package org.thriftstore.store.mapdb.recovery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.LogSegment;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.write.LogRecords;

/**
 * Opens a store whose directories are locked: checks it, replays its log into data files, and
 * starts a new log. Until the last step saves the manifest, a crash or a refusal leaves the data as
 * it was.
 */
public final class Startup {
  /** An opened store. */
  public record Opened(Inventory inventory, LogDirectory logDirectory, LogSegment segment) {}

  private final MapDbOptions options;
  private final Disk disk;

  /** Whether a damaged or missing log is passed over, which only a repair may ask for. */
  private final boolean skipLostWrites;

  private long replayedBytes;

  public Startup(MapDbOptions options, boolean skipLostWrites) {
    this.options = options;
    this.disk = options.disk();
    this.skipLostWrites = skipLostWrites;
  }

  public Opened open() throws IOException {
    Manifest manifest = readManifest();
    LogDirectory log = new LogDirectory(disk, options.logDirectory(), manifest.storeId());
    List<Long> segments = segmentsToReplay(manifest, log);
    refuseMissingLog(manifest, log, segments);
    Inventory inventory = new Inventory(options, manifest, openTables(manifest));
    deleteUnlistedFiles(manifest);
    for (long number : segments) {
      replay(log, number, inventory);
    }
    flushReplayed(inventory);

    long next =
        segments.isEmpty() ? manifest.firstSegment() : segments.get(segments.size() - 1) + 1;
    LogSegment segment = LogSegment.create(log, next, options.syncsEachWrite());
    try {
      disk.syncDirectory(options.dataDirectory());
      inventory.endFlush(Map.of(), next, /* logInUse= */ true);
      deleteUnlistedFiles(new ManifestFile(disk, options.dataDirectory()).read());
      log.deleteBefore(next);
    } catch (IOException | RuntimeException e) {
      segment.close();
      throw e;
    }
    return new Opened(inventory, log, segment);
  }

  private Manifest readManifest() throws IOException {
    ManifestFile file = new ManifestFile(disk, options.dataDirectory());
    if (!file.exists()) {
      return createStore(file);
    }
    Manifest manifest = file.read();
    if (!file.isIntact()) {
      throw new DamagedFileException(file.path(), "one of its two copies is unreadable");
    }
    if (!manifest.partitioner().equals(options.partitioner().className())) {
      throw new OperatorException(
          "The data in "
              + options.dataDirectory()
              + " is ordered by the partitioner "
              + manifest.partitioner()
              + ", not "
              + options.partitioner().className()
              + ". Set the Partitioner back, or copy the data to a new data directory.");
    }
    return manifest;
  }

  private Manifest createStore(ManifestFile file) throws IOException {
    if (disk.list(options.dataDirectory()).stream()
        .anyMatch(path -> FileLocation.numberOf(path).isPresent())) {
      throw new OperatorException(
          file.path()
              + " is missing, though its directory has data files. Put it back, or restore a snapshot.");
    }
    Manifest manifest =
        new Manifest(
            UUID.randomUUID(),
            options.partitioner().className(),
            null,
            1,
            1,
            Catalog.EMPTY,
            List.of());
    if (!new LogDirectory(disk, options.logDirectory(), manifest.storeId()).numbers().isEmpty()) {
      throw new OperatorException(
          options.logDirectory()
              + " holds a commit log, but its data is not in "
              + options.dataDirectory()
              + ". Use the data directory that it belongs to, or delete the log to start empty.");
    }
    file.write(manifest);
    return manifest;
  }

  static List<Long> segmentsToReplay(Manifest manifest, LogDirectory log) throws IOException {
    List<Long> present = log.numbers();
    for (long number : present) {
      new SegmentReader(log, number).checkOwner();
    }
    return present.stream().filter(number -> number >= manifest.firstSegment()).toList();
  }

  /** The first number of each gap in the segments to replay. */
  static List<Long> missingSegments(Manifest manifest, List<Long> segments) {
    if (segments.isEmpty()) {
      return manifest.logDirectory() == null ? List.of() : List.of(manifest.firstSegment());
    }
    List<Long> missing = new ArrayList<>();
    long expected = manifest.firstSegment();
    for (long number : segments) {
      if (number != expected) {
        missing.add(expected);
      }
      expected = number + 1;
    }
    return missing;
  }

  private void refuseMissingLog(Manifest manifest, LogDirectory log, List<Long> segments) {
    List<Long> missing = missingSegments(manifest, segments);
    if (!missing.isEmpty() && !skipLostWrites) {
      throw new OperatorException(
          "The commit log "
              + log.segment(missing.get(0))
              + " is missing, and may hold writes that "
              + options.dataDirectory()
              + " lacks. "
              + (manifest.logDirectory() == null
                  ? ""
                  : "The last run kept its log in " + manifest.logDirectory() + ". ")
              + "Start with that log, or run `thriftstore recover` to go on without it.");
    }
  }

  private Map<UUID, StoredTable> openTables(Manifest manifest) throws IOException {
    Map<UUID, List<Manifest.TreeFiles>> listed = new HashMap<>();
    manifest
        .trees()
        .forEach(
            tree -> listed.computeIfAbsent(tree.table(), unused -> new ArrayList<>()).add(tree));
    Map<UUID, StoredTable> tables = new HashMap<>();
    for (Table table : manifest.catalog().storedTables()) {
      Tree rows = null;
      List<StoredIndex> indexes = new ArrayList<>();
      for (Manifest.TreeFiles tree : listed.getOrDefault(table.id(), List.of())) {
        if (tree.index() == null) {
          rows = openTree(tree);
        }
        // An index that the catalog lacks was still being built.
        for (Index rule : table.indexes()) {
          if (rule.identity().equals(tree.index())) {
            indexes.add(StoredIndex.of(table, rule, openTree(tree)));
          }
        }
      }
      tables.put(table.id(), new StoredTable(table, requireNonNull(rows), indexes));
    }
    return tables;
  }

  private Tree openTree(Manifest.TreeFiles tree) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (long number : tree.files()) {
      files.add(DataFile.open(new FileLocation(disk, options.dataDirectory(), number)));
    }
    return new Tree(tree.id(), files);
  }

  /** Deletes what a flush, a compaction or an index build left when it was cut short. */
  private void deleteUnlistedFiles(Manifest manifest) throws IOException {
    Set<Long> listed = new HashSet<>();
    manifest.trees().forEach(tree -> listed.addAll(tree.files()));
    for (Path path : disk.list(options.dataDirectory())) {
      OptionalLong number = FileLocation.numberOf(path);
      if (number.isPresent() && !listed.contains(number.getAsLong())) {
        disk.delete(path);
      }
    }
  }

  private void replay(LogDirectory log, long number, Inventory inventory) throws IOException {
    Map<Long, Tree> trees = new HashMap<>();
    inventory.trees().forEach(tree -> trees.put(tree.id(), tree));
    long nowSeconds = options.nowSeconds();
    new SegmentReader(log, number)
        .read(
            payload -> {
              for (TreeUpdate update : LogRecords.decode(payload, trees)) {
                replayedBytes += update.tree().apply(update.update(), nowSeconds);
              }
              if (replayedBytes >= options.memtableBytes()) {
                flushReplayed(inventory);
              }
            },
            damage -> {
              if (!skipLostWrites) {
                throw damage;
              }
            });
  }

  private void flushReplayed(Inventory inventory) throws IOException {
    inventory.trees().forEach(Tree::freeze);
    Flusher.writeFrozen(options, inventory).forEach(Tree::replace);
    replayedBytes = 0;
  }
}
