package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;
import org.thriftstore.store.Threads;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

/**
 * Cuts the power at random steps of a {@link MixedWorkload} that does everything at once, restarts
 * on what the disk kept, and goes on. The store must then be exactly as the acknowledged operations
 * left it, with or without the whole of the one that was under way.
 */
class PowerCutTest {
  private static final int CUTS_PER_STORE = 10;

  private final SettableClock clock = new SettableClock();
  private final Set<String> stepsCut = new TreeSet<>();
  private final Set<String> exercised = new TreeSet<>();

  @Test
  void nothingAcknowledgedIsLostAndNothingIsHalfApplied() throws IOException {
    cutPower(0, 120);
  }

  @Tag("soak")
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  @Test
  void nothingAcknowledgedIsLostOverThousandsOfCuts() throws IOException {
    cutPower(Integer.getInteger("soak.seed", 1000), Integer.getInteger("soak.cuts", 20_000));
    List<String> rareSteps =
        List.of(
            "create .log",
            "delete .log",
            "delete .data",
            "link .data",
            "sync .new",
            "rename .manifest");
    assertTrue(stepsCut.containsAll(rareSteps), stepsCut::toString);
  }

  @Test
  void concurrentWritersLoseNothingThatASharedSyncAcknowledged() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      SimulatedDisk disk = new SimulatedDisk();
      MapDbStore store = MapDbStore.open(options(disk).withMemtableBytes(2000));
      Table table = Tables.save(store, Tables.counters("counters"));
      Cut cut = new Cut(disk, random.nextInt(400), new Random(round));
      AtomicLongArray acknowledged = new AtomicLongArray(4);
      Threads.run(
          4,
          thread -> {
            try {
              while (!cut.happened()) {
                Tables.write(
                    store, table, "row", Tables.add("a" + thread, 1), Tables.add("b" + thread, 1));
                acknowledged.incrementAndGet(thread);
              }
            } catch (RequestException e) {
              assertTrue(cut.happened(), e::toString);
            }
          });
      store.close();
      try (MapDbStore restarted = MapDbStore.open(options(cut.survivor()))) {
        for (int thread = 0; thread < 4; thread++) {
          long total = total(restarted, table, "a" + thread);
          assertEquals(total, total(restarted, table, "b" + thread));
          assertTrue(total == acknowledged.get(thread) || total == acknowledged.get(thread) + 1);
        }
      }
    }
  }

  private static long total(MapDbStore store, Table table, String name) {
    return Tables.cells(store, table, "row", Slice.ofName(Bytes.utf8(name))).stream()
        .mapToLong(cell -> cell.value().longAt(0))
        .sum();
  }

  private void cutPower(int firstSeed, int cuts) throws IOException {
    for (int seed = firstSeed; seed < firstSeed + cuts / CUTS_PER_STORE; seed++) {
      Random random = new Random(seed);
      MixedWorkload workload = new MixedWorkload(random, clock, exercised);
      SimulatedDisk disk = new SimulatedDisk();
      try {
        for (int i = 0; i < CUTS_PER_STORE; i++) {
          // The short runs end within the recovery from the last cut.
          int steps = random.nextInt(random.nextInt(4) == 0 ? 25 : 400);
          Cut cut = new Cut(disk, steps, new Random(random.nextLong()));
          workload.runUntil(cut, options(disk));
          disk.assertUsedRightly();
          stepsCut.add(cut.step());
          disk = cut.survivor();
        }
        workload.checkAtRest(options(disk));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    assertTrue(
        stepsCut.containsAll(
            List.of("sync .log", "write .data", "sync .manifest", "syncDirectory ")),
        stepsCut::toString);
    assertEquals(MixedWorkload.OUTCOMES, exercised);
  }

  private MapDbOptions options(SimulatedDisk disk) {
    return MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM)
        .withDisk(disk)
        .withClock(clock)
        .withCacheBytes(20_000)
        .withMemtableBytes(30_000);
  }
}
