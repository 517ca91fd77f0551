package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Consistency.ONE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;
import org.thriftstore.store.Threads;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

/**
 * Cuts the power at random steps of a random workload, restarts on what the disk kept, and goes on.
 * The store must then be exactly as the acknowledged operations left it, with or without the whole
 * of the one that was under way.
 */
class PowerCutTest {
  private static final int CUTS_PER_STORE = 10;

  private final SettableClock clock = new SettableClock();
  private final Set<String> stepsCut = new TreeSet<>();

  @Test
  void nothingAcknowledgedIsLostAndNothingIsHalfApplied() {
    cutPower(300);
  }

  @Tag("soak")
  @Test
  void nothingAcknowledgedIsLostOverThousandsOfCuts() {
    cutPower(5000);
    assertTrue(
        stepsCut.containsAll(List.of("create .log", "delete .log", "delete .data", "link .data")),
        stepsCut::toString);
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
      try (MapDbStore restarted = MapDbStore.open(options(cut.survivor))) {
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

  private void cutPower(int cuts) {
    for (int seed = 0; seed < cuts / CUTS_PER_STORE; seed++) {
      Random random = new Random(seed);
      Workload workload = new Workload(random);
      SimulatedDisk disk = new SimulatedDisk();
      for (int i = 0; i < CUTS_PER_STORE; i++) {
        // The short runs end within the recovery from the last cut.
        Cut cut =
            new Cut(
                disk,
                random.nextInt(random.nextInt(4) == 0 ? 25 : 250),
                new Random(random.nextLong()));
        workload.runUntil(cut, options(disk));
        disk = cut.survivor;
      }
      try (MapDbStore store = MapDbStore.open(options(disk))) {
        workload.check(store);
      }
    }
    assertTrue(
        stepsCut.containsAll(
            List.of(
                "write .log",
                "sync .log",
                "write .data",
                "sync .data",
                "sync .summary",
                "write .new",
                "sync .manifest",
                "rename .manifest",
                "syncDirectory ")),
        stepsCut::toString);
  }

  private MapDbOptions options(SimulatedDisk disk) {
    return MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM)
        .withDisk(disk)
        .withClock(clock)
        .withMemtableBytes(30_000);
  }

  /** Takes the surviving disk at some step, and fails every step from then on. */
  private final class Cut implements SimulatedDisk.Fault {
    private final SimulatedDisk disk;
    private final Random random;
    private int stepsLeft;
    volatile SimulatedDisk survivor;

    Cut(SimulatedDisk disk, int steps, Random random) {
      this.disk = disk;
      this.stepsLeft = steps;
      this.random = random;
      disk.setFault(this);
    }

    boolean happened() {
      return survivor != null;
    }

    @Override
    public void before(String operation, Path path) throws IOException {
      if (stepsLeft-- == 0) {
        stepsCut.add(
            operation + " " + path.toString().replaceAll(".*/(?:[^/]*(\\.[a-z]+)|[^/]*)$", "$1"));
        survivor = disk.afterPowerCut(random);
      }
      if (happened()) {
        throw new IOException("no power");
      }
    }
  }

  private final class Workload {
    private final Random random;
    private final RandomChanges source;
    private Model acknowledged = new Model();
    private Model attempted = acknowledged;

    /** Does the operation under way again, but for its increments. */
    private Consumer<MapDbStore> repeatable = unused -> {};

    Workload(Random random) {
      this.random = random;
      source = new RandomChanges(random, 30);
    }

    void runUntil(Cut cut, MapDbOptions options) {
      try {
        while (!cut.happened()) {
          try (MapDbStore store = MapDbStore.open(options)) {
            check(store);
            while (!cut.happened() && random.nextInt(60) > 0) {
              attempted = acknowledged.copy();
              step(store);
              acknowledged = attempted;
            }
          }
        }
      } catch (IOException | RequestException | OperatorException e) {
        if (!cut.happened()) {
          throw new AssertionError("failed with the power on", e);
        }
      }
    }

    void check(MapDbStore store) {
      List<Object> found = Model.contents(store);
      if (attempted.equals(acknowledged)
          || !found.equals(attempted.contents(store.partitioner(), clock.seconds()))) {
        assertIterableEquals(acknowledged.contents(store.partitioner(), clock.seconds()), found);
      } else {
        // The two may look alike and differ in their tombstones, which a second go settles.
        repeatable.accept(store);
        acknowledged = attempted;
      }
      attempted = acknowledged;
    }

    private void step(MapDbStore store) throws IOException {
      String name = "table" + random.nextInt(3);
      ModelTable model = attempted.get(name);
      repeatable = unused -> {};
      if (model == null) {
        Table table = name.equals("table0") ? Tables.counters(name) : Tables.text(name);
        attempted.put(new ModelTable(table));
        Tables.save(store, table);
        return;
      }
      Table table = model.table();
      switch (random.nextInt(40)) {
        case 0 -> {
          attempted.remove(name);
          Tables.drop(store, table);
        }
        case 1 -> {
          attempted.put(new ModelTable(table));
          repeatable = restarted -> restarted.truncate(table);
          store.truncate(table);
        }
        case 2, 3 -> {
          Table altered =
              table.isCounter() || !table.indexes().isEmpty()
                  ? table.withColumns(List.of())
                  : Tables.withIndexOn(table, RandomChanges.INDEXED_COLUMN);
          attempted.put(model.copyAs(altered));
          Tables.save(store, altered);
        }
        case 4, 5 -> store.flush();
        case 6 -> store.compact();
        default -> write(store);
      }
    }

    private void write(MapDbStore store) {
      List<RowMutation> mutations = new ArrayList<>();
      for (ModelTable model : attempted.tables()) {
        if (random.nextBoolean()) {
          RowMutation mutation =
              new RowMutation(model.table(), source.key(), source.changes(model.table()));
          model.apply(mutation.key(), mutation.changes(), clock.seconds());
          mutations.add(mutation);
        }
      }
      repeatable =
          restarted ->
              restarted.write(
                  mutations.stream().filter(mutation -> !mutation.table().isCounter()).toList(),
                  true,
                  ONE);
      store.write(mutations, true, ONE);
    }
  }
}
