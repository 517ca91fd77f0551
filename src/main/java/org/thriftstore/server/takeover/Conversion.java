package org.thriftstore.server.takeover;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.thriftstore.legacy.node.Exclusions;
import org.thriftstore.legacy.node.FolderWalk;
import org.thriftstore.legacy.node.HeldRows;
import org.thriftstore.legacy.node.Holdings;
import org.thriftstore.legacy.node.NodeFiles;
import org.thriftstore.legacy.node.Wishes;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.load.BulkLoad;
import org.thriftstore.tool.client.Printable;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.transfer.Report;

/** Reads what some stopped nodes hold, and writes it to a new data directory or another target. */
final class Conversion {
  /** Beyond the data itself: the engine's log, its indexes' first files, and rounding. */
  private static final long SPARE_BYTES = 16 << 20;

  /** Takes one table after another. */
  interface Target {
    HeldRows.Count write(Table table, TableSource source) throws IOException;
  }

  /** One table's rows, on request. */
  interface TableSource {
    HeldRows.Count copyTo(HeldRows.Sink sink) throws IOException;
  }

  /** What is done when all rows are written, and before they count. */
  interface LastStep {
    void run() throws IOException;
  }

  private final Holdings holdings;
  private final Clock clock;
  private final Consumer<String> log;
  private final PrintWriter progress;

  /** Reads the nodes' system tables. */
  Conversion(
      List<NodeFiles> nodes, Wishes wishes, Clock clock, Consumer<String> log, PrintWriter progress)
      throws IOException {
    this.clock = clock;
    this.log = line -> log.accept(Printable.escape(line));
    this.progress = progress;
    try (Scratch scratch = Scratch.temporary()) {
      holdings = new Holdings(nodes, wishes, scratch.path(), clock.instant().getEpochSecond());
    } catch (UnreadableFileException e) {
      throw withWayOut(e);
    }
  }

  Holdings holdings() {
    return holdings;
  }

  /** Says what is there, and how large. */
  void describe() {
    holdings.describeNodes().forEach(node -> log.accept("Found the files of " + node));
    long total = 0;
    for (Table table : holdings.tables()) {
      total += holdings.sizeBytes(table);
      log.accept(
          "  %s: %s in %s"
              .formatted(
                  table.qualifiedName(),
                  size(holdings.sizeBytes(table)),
                  Report.count(holdings.sstableCount(table), "SSTable")));
    }
    log.accept(
        "  In all: %s of SSTables, and %s"
            .formatted(
                size(total),
                holdings.logBytes() == 0
                    ? "no commit log"
                    : size(holdings.logBytes()) + " of commit log"));
    holdings.remarks().notes().forEach(log);
  }

  /**
   * Refuses a disk that is plainly too small. The data takes about as much as it did compressed,
   * and an index at most as much again as its table.
   */
  void requireRoom(Path folder) throws IOException {
    long needed = SPARE_BYTES;
    for (Table table : holdings.tables()) {
      long bytes = holdings.mergedBytes(table);
      needed += bytes + bytes / (table.indexes().isEmpty() ? 10 : 2);
    }
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = existing.resolveSibling("");
    }
    long free = Files.getFileStore(existing).getUsableSpace() + bytesIn(folder);
    if (free < needed) {
      throw new OperatorException(
          "%s has %s free, and the data needs about %s beside the old files. Make room, or put it on another disk with `thriftstore adopt --data-dir DIR`."
              .formatted(existing, size(free), size(needed)));
    }
  }

  /** What a killed run has left is deleted first. */
  private static long bytesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return 0;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }

  /**
   * Makes a store, which does not count as one until it is whole.
   *
   * @param configured the configuration file's keyspaces, which must not pass for a later edit
   */
  void writeStore(Path folder, List<Keyspace> configured, LastStep lastStep) throws IOException {
    Catalog catalog =
        new Catalog(
            holdings.keyspaces(),
            Maps.uniqueIndex(configured, Keyspace::name),
            holdings.releaseName());
    MapDbOptions options = MapDbOptions.of(folder, holdings.partitioner()).withClock(clock);
    try (BulkLoad load = BulkLoad.begin(options, catalog)) {
      try (Scratch scratch = Scratch.at(folder.resolve("scratch"))) {
        writeTables(holdings.tables(), scratch, (table, source) -> load(load, table, source));
      }
      lastStep.run();
      load.commit();
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot write the data to %s (%s). The old files are untouched.".formatted(folder, e), e);
    }
  }

  private static HeldRows.Count load(BulkLoad load, Table table, TableSource source)
      throws IOException {
    try (BackgroundLoad rows = new BackgroundLoad(load.table(table))) {
      HeldRows.Count count = source.copyTo(rows);
      rows.finish();
      return count;
    }
  }

  void writeTables(List<Table> tables, Scratch scratch, Target target) throws IOException {
    try (Progress bar = new Progress("Taking over", progress);
        HeldRows rows = holdings.read(scratch.path(), clock.instant().getEpochSecond(), log)) {
      double total = Math.max(1, tables.stream().mapToLong(rows::sizeBytes).sum());
      AtomicLong done = new AtomicLong();
      for (Table table : tables) {
        String name = Printable.escape(table.qualifiedName());
        HeldRows.Count count =
            target.write(
                table,
                sink ->
                    rows.copy(
                        table, sink, bytes -> bar.update(done.addAndGet(bytes) / total, name)));
        log.accept(
            "%s: %s, %s (%.0f%% done)"
                .formatted(
                    name,
                    Report.count(count.rows(), "row"),
                    Report.count(count.cells(), "cell"),
                    100 * done.get() / total));
      }
    } catch (UnreadableFileException e) {
      throw withWayOut(e);
    }
  }

  private static OperatorException withWayOut(UnreadableFileException failure) {
    String way =
        FolderWalk.isSegment(failure.file())
            ? "to keep only the writes before that, add --exclude "
                + failure.file()
                + Exclusions.TAIL
            : "to go on without what it holds, add --exclude " + failure.file();
    return new OperatorException(
        failure.getMessage() + ". Put back a good copy or, " + way, failure);
  }

  private static String size(long bytes) {
    int power = Math.max(1, Math.min(4, (63 - Long.numberOfLeadingZeros(bytes)) / 10));
    return String.format(
        Locale.ROOT, "%.1f %cB", bytes / Math.pow(1024, power), " KMGT".charAt(power));
  }
}
