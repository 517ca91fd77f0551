package org.thriftstore.store.mapdb;

import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreContract;

class MapDbContractTest extends StoreContract {
  /** Small enough that flushes and compactions run under the tests. */
  private static final long MEMTABLE_BYTES = 8 << 10;

  @TempDir static Path directory;

  @Override
  protected Store openStore(Clock storeClock) {
    return MapDbStore.open(
        MapDbOptions.of(directory, Partitioners.RANDOM)
            .withClock(storeClock)
            .withMemtableBytes(MEMTABLE_BYTES));
  }
}
