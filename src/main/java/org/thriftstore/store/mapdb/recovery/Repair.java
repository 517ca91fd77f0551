package org.thriftstore.store.mapdb.recovery;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.DirectoryLock;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.ContentsTally;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.DataFileWriter;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.file.FileSalvage;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/**
 * Checks every file of a stopped store, and makes it servable again with what is readable. Each
 * damaged file is kept in a {@code damaged} directory beside it.
 */
public final class Repair {
  private static final int MAX_SHOWN_KEY_BYTES = 64;

  private final MapDbOptions options;
  private final Disk disk;
  private final Manifest manifest;
  private final boolean dryRun;
  private final Consumer<String> report;
  private long nextNumber;
  private int findings;

  private Repair(MapDbOptions options, Manifest manifest, boolean dryRun, Consumer<String> report) {
    this.options = options.withPartitioner(Partitioners.forName(manifest.partitioner()));
    this.disk = options.disk();
    this.manifest = manifest;
    this.dryRun = dryRun;
    this.report = report;
    nextNumber = manifest.nextNumber();
  }

  /**
   * Gives the number of damaged places, each of which is described to {@code report}.
   *
   * @param dryRun whether to check only, and change nothing
   */
  public static int run(MapDbOptions options, boolean dryRun, Consumer<String> report)
      throws IOException {
    ManifestFile file = new ManifestFile(options.disk(), options.dataDirectory());
    if (!file.exists()) {
      throw new OperatorException(options.dataDirectory() + " holds no Thriftstore data.");
    }
    Closeable lock =
        DirectoryLock.take(
            options.disk(), List.of(options.dataDirectory(), options.logDirectory()));
    try (lock) {
      return new Repair(options, file.read(), dryRun, report).run(file);
    }
  }

  private int run(ManifestFile file) throws IOException {
    checkLog();
    if (!file.isIntact()) {
      found(
          file.path(),
          "one of its two copies is unreadable; the other is whole, so nothing is lost");
    }
    Map<UUID, Table> tables =
        manifest.catalog().storedTables().stream()
            .collect(Collectors.toMap(Table::id, table -> table));
    List<Manifest.TreeFiles> rowTrees = new ArrayList<>();
    for (Manifest.TreeFiles tree : manifest.trees()) {
      List<Long> files = new ArrayList<>();
      for (long number : tree.files()) {
        Long kept =
            checkFile(number, requireNonNull(tables.get(tree.table())), tree.index() != null);
        if (kept != null) {
          files.add(kept);
        }
      }
      if (tree.index() == null) {
        rowTrees.add(new Manifest.TreeFiles(tree.id(), tree.table(), null, files));
      }
    }
    if (findings > 0 && !dryRun) {
      // Without their trees, the indexes are built anew from the rows that are left.
      disk.syncDirectory(options.dataDirectory());
      file.write(
          new Manifest(
              manifest.storeId(),
              manifest.partitioner(),
              manifest.logDirectory(),
              manifest.firstSegment(),
              nextNumber,
              manifest.catalog(),
              rowTrees));
      MapDbStore.start(options, () -> {}, /* skipLostWrites= */ true).close();
    }
    return findings;
  }

  private void checkLog() throws IOException {
    LogDirectory log = new LogDirectory(disk, options.logDirectory(), manifest.storeId());
    String lastUsed = manifest.logDirectory();
    if (lastUsed != null
        && !disk.exists(log.segment(manifest.firstSegment()))
        && disk.exists(
            new LogDirectory(disk, Path.of(lastUsed), manifest.storeId())
                .segment(manifest.firstSegment()))) {
      throw new OperatorException(
          "The commit log of "
              + options.dataDirectory()
              + " is in "
              + lastUsed
              + ". Use the --config or --data-dir of the last run, or copy the log to "
              + log.path()
              + ".");
    }
    List<Long> segments = Startup.segmentsToReplay(manifest, log);
    for (long missing : Startup.missingSegments(manifest, segments)) {
      found(log.segment(missing), "it is missing; the writes in it are lost");
    }
    for (long number : segments) {
      new SegmentReader(log, number)
          .read(
              payload -> {},
              damage -> found(damage.file(), damage.symptom() + "; the writes in them are lost"));
    }
  }

  /** The number of the file to keep in this one's place, if there is one. */
  private @Nullable Long checkFile(long number, Table table, boolean ofIndex) throws IOException {
    FileLocation location = new FileLocation(disk, options.dataDirectory(), number);
    try {
      DataFile.open(location).verify();
      return number;
    } catch (DamagedFileException damage) {
      found(
          damage.file(),
          damage.symptom() + (ofIndex ? "; its index can be rebuilt, so nothing is lost" : ""));
      return dryRun || ofIndex ? null : salvage(location, table);
    }
  }

  private @Nullable Long salvage(FileLocation damaged, Table table) throws IOException {
    keep(damaged.data());
    FileLocation location = new FileLocation(disk, options.dataDirectory(), nextNumber++);
    long bytes = disk.exists(damaged.data()) ? disk.size(damaged.data()) : 0;
    ContentsTally tally =
        new ContentsTally(options.nowSeconds(), table.gcGraceSeconds(), /* purged= */ false);
    try (DataFileWriter out = new DataFileWriter(location, bytes, tally)) {
      List<FileSalvage.Gap> gaps = FileSalvage.copy(damaged, out);
      if (gaps.isEmpty()) {
        report.accept("  Every block is readable, so nothing is lost.");
      }
      for (FileSalvage.Gap gap : gaps) {
        report.accept(
            "  "
                + table.qualifiedName()
                + " lost cells or deletions from "
                + show(gap.afterKey(), "the first row")
                + " to "
                + show(gap.beforeKey(), "the last row")
                + " in ring order.");
      }
      return out.finish() == null ? null : location.number();
    }
  }

  private static String show(@Nullable Bytes key, String otherwise) {
    if (key == null) {
      return otherwise;
    }
    return "key "
        + (key.length() > MAX_SHOWN_KEY_BYTES ? key.slice(0, MAX_SHOWN_KEY_BYTES) + "..." : key);
  }

  private void found(Path file, String symptom) throws IOException {
    findings++;
    report.accept(file + ": " + symptom + ".");
    keep(file);
  }

  private void keep(Path file) throws IOException {
    Path directory = file.resolveSibling("damaged");
    Path copy = directory.resolve(file.getFileName());
    if (!dryRun && disk.exists(file) && !disk.exists(copy)) {
      disk.createDirectories(directory);
      disk.link(file, copy);
      disk.syncDirectory(directory);
    }
  }
}
