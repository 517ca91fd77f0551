package org.thriftstore.store.mapdb;

import org.thriftstore.store.EmergencyStop;
import org.thriftstore.store.Timestamps;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.DiskReserve;
import org.thriftstore.store.mapdb.file.BlockCache;
import org.thriftstore.store.mapdb.file.FileLocation;

/** What all the parts of one open store share. */
public record StoreContext(
    MapDbOptions options,
    BlockCache cache,
    Timestamps timestamps,
    EmergencyStop stop,
    DiskReserve reserve,
    Activities activities) {
  public static StoreContext of(MapDbOptions options) {
    return new StoreContext(
        options,
        new BlockCache(options.cacheBytes()),
        new Timestamps(options.clock()),
        new EmergencyStop(),
        new DiskReserve(options.disk(), options.dataDirectory(), options.logDirectory()),
        new Activities());
  }

  public Disk disk() {
    return options.disk();
  }

  public long nowSeconds() {
    return options.nowSeconds();
  }

  public FileLocation file(long number) {
    return new FileLocation(options.disk(), options.dataDirectory(), number);
  }
}
