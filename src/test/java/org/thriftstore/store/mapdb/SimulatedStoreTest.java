package org.thriftstore.store.mapdb;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.AfterEach;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

/**
 * For tests of one store on a simulated disk, which fails them if a file is freed too soon or
 * never.
 */
public abstract class SimulatedStoreTest {
  protected final SimulatedDisk disk = new SimulatedDisk();
  protected final SettableClock clock = new SettableClock();
  protected final List<String> report = new ArrayList<>();
  protected MapDbOptions options =
      MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM)
          .withDisk(disk)
          .withClock(clock)
          .withAutoSnapshot(false);
  protected MapDbStore store;

  @AfterEach
  final void closeStore() {
    store.close();
    disk.assertUsedRightly();
  }

  protected final Table open(Table... tables) {
    store = MapDbStore.open(options);
    return Tables.save(store, tables);
  }

  protected final void restart() {
    store.close();
    store = MapDbStore.open(options);
  }

  protected final MapDbOptions afterPowerCut() {
    return options.withDisk(disk.afterPowerCut(new Random(1)));
  }

  protected final long diskBytes() {
    return store.statistics().tables().stream()
        .mapToLong(StoreStatistics.TableStatistics::diskBytes)
        .sum();
  }

  /** Text that compresses to no less than about three quarters. */
  protected static String noise(int length) {
    byte[] bytes = new byte[length];
    ThreadLocalRandom.current().nextBytes(bytes);
    return java.util.Base64.getEncoder().encodeToString(bytes).substring(0, length);
  }
}
