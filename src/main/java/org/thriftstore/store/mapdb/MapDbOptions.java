package org.thriftstore.store.mapdb;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.thriftstore.model.Partitioner;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.file.BlockCache;

/**
 * The settings of the embedded engine.
 *
 * @param syncPeriod how often the log is synced; zero syncs it before each write returns
 * @param memtableBytes the heap that all tables' new writes may take before they are flushed. As
 *     much again is held during a flush
 * @param cacheBytes the heap for unpacked blocks
 * @param autoSnapshot whether a table with data is snapshotted before it is truncated or dropped
 */
public record MapDbOptions(
    Path dataDirectory,
    Path logDirectory,
    Partitioner partitioner,
    Duration syncPeriod,
    long memtableBytes,
    long cacheBytes,
    boolean autoSnapshot,
    Clock clock,
    Disk disk) {

  private static final long MAX_DEFAULT_MEMTABLE_BYTES = 256L << 20;

  /** The defaults, with the log inside the data directory. */
  public static MapDbOptions of(Path dataDirectory, Partitioner partitioner) {
    return new MapDbOptions(
        dataDirectory,
        dataDirectory.resolve("commitlog"),
        partitioner,
        Duration.ZERO,
        defaultMemtableBytes(),
        BlockCache.defaultBytes(),
        true,
        Clock.systemUTC(),
        new LocalDisk());
  }

  /** An eighth of the heap, up to 256 MiB. */
  public static long defaultMemtableBytes() {
    return Math.min(MAX_DEFAULT_MEMTABLE_BYTES, Runtime.getRuntime().maxMemory() / 8);
  }

  public MapDbOptions withLogDirectory(Path directory) {
    return new MapDbOptions(
        dataDirectory,
        directory,
        partitioner,
        syncPeriod,
        memtableBytes,
        cacheBytes,
        autoSnapshot,
        clock,
        disk);
  }

  public MapDbOptions withPartitioner(Partitioner stored) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        stored,
        syncPeriod,
        memtableBytes,
        cacheBytes,
        autoSnapshot,
        clock,
        disk);
  }

  public MapDbOptions withSyncPeriod(Duration period) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        period,
        memtableBytes,
        cacheBytes,
        autoSnapshot,
        clock,
        disk);
  }

  public MapDbOptions withMemtableBytes(long bytes) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        syncPeriod,
        bytes,
        cacheBytes,
        autoSnapshot,
        clock,
        disk);
  }

  public MapDbOptions withCacheBytes(long bytes) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        syncPeriod,
        memtableBytes,
        bytes,
        autoSnapshot,
        clock,
        disk);
  }

  public MapDbOptions withAutoSnapshot(boolean enabled) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        syncPeriod,
        memtableBytes,
        cacheBytes,
        enabled,
        clock,
        disk);
  }

  public MapDbOptions withClock(Clock newClock) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        syncPeriod,
        memtableBytes,
        cacheBytes,
        autoSnapshot,
        newClock,
        disk);
  }

  public MapDbOptions withDisk(Disk newDisk) {
    return new MapDbOptions(
        dataDirectory,
        logDirectory,
        partitioner,
        syncPeriod,
        memtableBytes,
        cacheBytes,
        autoSnapshot,
        clock,
        newDisk);
  }

  public boolean syncsEachWrite() {
    return syncPeriod.isZero();
  }

  public long nowSeconds() {
    return Math.floorDiv(clock.millis(), 1000);
  }
}
