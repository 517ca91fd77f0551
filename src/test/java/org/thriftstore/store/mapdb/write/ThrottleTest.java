package org.thriftstore.store.mapdb.write;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

/** A loaded machine only makes a write slower, so these assert the least that one must wait. */
class ThrottleTest {
  private final Table table = Tables.text("rows");
  private final CountDownLatch stuck = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private MapDbStore store;
  private int rows;

  @AfterEach
  void close() {
    released.countDown();
    if (store != null) {
      store.close();
    }
  }

  @Test
  void thePauseStartsAtNothingRisesSteadilyAndIsBounded() {
    List<Long> pauses =
        IntStream.range(0, 200)
            .mapToObj(backlog -> Throttle.pauseMillis(backlog, 50, 150))
            .toList();
    assertEquals(0, pauses.get(75));
    for (int i = 1; i < pauses.size(); i++) {
      assertTrue(pauses.get(i) >= pauses.get(i - 1) && pauses.get(i) <= pauses.get(i - 1) + 10);
    }
    assertTrue(pauses.get(199) >= 100 && 2 * pauses.get(199) < 500);
  }

  @Test
  void writersAreSlowedWellBeforeASlowFlushWouldStopThem() throws Exception {
    open("thriftstore-flush", 1 << 20);
    while (stuck.getCount() > 0 && memtableBytes() < 0.76 * (1 << 20)) {
      millisOfWrite();
    }
    stuck.await();
    long frozenBytes = memtableBytes();
    while (memtableBytes() - frozenBytes < 0.92 * (1 << 20)) {
      millisOfWrite();
    }
    assertTrue(millisOfWrite() >= 20);
  }

  @Test
  void aTableIsSlowedOnceItsFilesPileUpBehindAMerge() throws Exception {
    open("thriftstore-compaction", 64 << 20);
    for (int file = 0; file < 44; file++) {
      millisOfWrite();
      store.flush();
    }
    stuck.await();
    assertTrue(millisOfWrite() >= 50);
  }

  private long memtableBytes() {
    return store.statistics().tables().get(0).memtableBytes();
  }

  private long millisOfWrite() {
    long start = System.nanoTime();
    Tables.write(store, table, "row" + rows++, put("a", "v".repeat(10_000), 1));
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
  }

  /** The thread of that name is stuck as soon as it makes a data file. */
  private void open(String thread, long memtableBytes) {
    Disk simulated = new SimulatedDisk();
    Disk disk =
        Reflection.newProxy(
            Disk.class,
            (proxy, method, arguments) -> {
              if (method.getName().equals("create")
                  && arguments[0].toString().endsWith(".data")
                  && Thread.currentThread().getName().equals(thread)) {
                stuck.countDown();
                released.await();
              }
              try {
                return method.invoke(simulated, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
    store =
        MapDbStore.open(
            MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM)
                .withDisk(disk)
                .withMemtableBytes(memtableBytes));
    Tables.save(store, table);
  }
}
