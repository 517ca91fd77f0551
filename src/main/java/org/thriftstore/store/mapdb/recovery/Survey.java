package org.thriftstore.store.mapdb.recovery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.log.LogDirectory;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.GenerationMark;
import org.thriftstore.store.mapdb.manifest.Manifest;

/** How a stopped store's directories compare with its manifest. */
record Survey(
    Manifest manifest,
    LogDirectory log,
    List<Long> segments,
    List<Path> dataFiles,
    long markedGeneration) {
  static Survey of(MapDbOptions options, Manifest manifest) throws IOException {
    Disk disk = options.disk();
    LogDirectory log = new LogDirectory(disk, options.logDirectory(), manifest.storeId());
    List<Long> present = log.numbers();
    for (long number : present) {
      new SegmentReader(log, number).checkOwner();
    }
    return new Survey(
        manifest,
        log,
        present.stream().filter(number -> number >= manifest.log().firstSegment()).toList(),
        NewStore.dataFilesIn(options),
        new GenerationMark(disk, options.dataDirectory()).read());
  }

  /** The first number of each gap in the segments to replay. */
  List<Long> missingSegments() {
    long expected = manifest.log().firstSegment();
    if (segments.isEmpty()) {
      return manifest.log().directory() == null ? List.of() : List.of(expected);
    }
    List<Long> missing = new ArrayList<>();
    for (long number : segments) {
      if (number != expected) {
        missing.add(expected);
      }
      expected = number + 1;
    }
    return missing;
  }

  /**
   * Whether the store went on after this manifest was written. Format 1 left no mark, but a stopped
   * store has no file of a later number, and a running one that flushed has deleted its log.
   */
  boolean isManifestOutdated() {
    return markedGeneration > manifest.progress().generation()
        || (manifest.log().directory() == null && nextNumber() > manifest.progress().nextNumber());
  }

  /**
   * The data files that the manifest does not name. If it is the newest, and its files and its log
   * are all there, then these hold nothing else: they are garbage.
   */
  List<Path> unlistedFiles() {
    Set<Long> listed = manifest.fileNumbers();
    return dataFiles.stream().filter(file -> !listed.contains(numberOf(file))).toList();
  }

  /** Above the number of every file, listed or not. */
  long nextNumber() {
    return dataFiles.stream()
        .mapToLong(file -> numberOf(file) + 1)
        .reduce(manifest.progress().nextNumber(), Math::max);
  }

  long nextSegment() {
    return segments.isEmpty()
        ? manifest.log().firstSegment()
        : segments.get(segments.size() - 1) + 1;
  }

  private static long numberOf(Path file) {
    return FileLocation.numberOf(file).orElseThrow();
  }
}
