package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

class FailingDiskTest {
  private final SimulatedDisk disk = new SimulatedDisk();
  private final Table table = Tables.text("rows");
  private final AtomicInteger failures = new AtomicInteger();
  private MapDbOptions options =
      MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM).withDisk(disk).withAutoSnapshot(false);
  private MapDbStore store;

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void aFullDiskFailsWritesKeepsReadsAndRecoversByItself() {
    open();
    fail("write", "");
    assertFails(Kind.UNAVAILABLE, () -> write("lost"));
    assertFails(Kind.UNAVAILABLE, () -> Tables.save(store, Tables.text("other")));
    assertFails(Kind.UNAVAILABLE, () -> store.truncate(table));
    assertEquals("before=1", row(store));
    assertNotNull(store.problem());

    heal();
    write("later");
    assertNull(store.problem());
    assertSurvives("before=1 later=1");
  }

  @Test
  void aFailedSyncFailsItsWriteAndIsNeverTrustedAgain() throws Exception {
    open();
    fail("sync", ".log");
    assertFails(Kind.OUTCOME_UNKNOWN, () -> write("doubtful"));
    assertFails(Kind.UNAVAILABLE, () -> write("refused"));
    assertTrue(row(store).startsWith("before=1"));

    heal();
    Eventually.holds("the writes are flushed", () -> store.statistics().flushes() > 0);
    write("later");
    assertSurvives("before=1 doubtful=1 later=1");
  }

  @Test
  void aPeriodicSyncMakesWritesDurableAndAFailedOneHasThemFlushed() throws Exception {
    options = options.withSyncPeriod(Duration.ofMillis(5));
    open();
    Eventually.holds("the write is synced", () -> afterPowerCuts().equals(List.of("before=1")));

    fail("sync", ".log");
    write("later");
    Eventually.holds("a sync has failed", () -> failures.get() > 0);
    heal();
    Eventually.holds(
        "the write is flushed", () -> afterPowerCuts().equals(List.of("before=1 later=1")));
  }

  @Test
  void whileFlushesFailWritesStopAtTheMemtableLimit() throws Exception {
    options = options.withMemtableBytes(10_000);
    open();
    fail("write", ".data");
    AtomicInteger acknowledged = new AtomicInteger();
    assertFails(
        Kind.UNAVAILABLE,
        () -> {
          while (acknowledged.get() < 1000) {
            Tables.write(store, table, "key" + acknowledged.get(), put("a", "x".repeat(100), 1));
            acknowledged.incrementAndGet();
          }
        });
    assertEquals(acknowledged.get() + 1, Tables.scan(store, table).size());

    heal();
    Eventually.holds("writes are taken again", () -> store.problem() == null);
    store.flush();
    write("later");
    assertSurvives("before=1 later=1");
    assertEquals(acknowledged.get() + 1, Tables.scan(store, table).size());
  }

  @Test
  void noWriteIsTakenWhileItIsUnknownWhetherATruncationWasSaved() throws Exception {
    open();
    fail("sync", ".manifest");
    assertFails(Kind.OUTCOME_UNKNOWN, () -> store.truncate(table));
    assertFails(Kind.UNAVAILABLE, () -> write("refused"));

    heal();
    Eventually.holds("the manifest is saved", () -> store.problem() == null);
    write("later");
    assertSurvives("before=1 later=1");
  }

  @Test
  void aCloseThatCannotFlushLeavesTheLogToReplay() {
    open();
    fail("write", ".data");
    store.close();
    assertSurvives("before=1");
  }

  private void open() {
    store = MapDbStore.open(options);
    Tables.save(store, table);
    write("before");
  }

  private void write(String name) {
    Tables.write(store, table, "key", put(name, "1", 1));
  }

  private String row(MapDbStore source) {
    return Tables.row(source, table, "key");
  }

  private void fail(String failing, String suffix) {
    disk.setFault(
        (operation, path) -> {
          if (operation.equals(failing) && path.toString().endsWith(suffix)) {
            failures.incrementAndGet();
            throw new IOException("No space left on device");
          }
        });
  }

  private void heal() {
    disk.setFault((operation, path) -> {});
  }

  private static void assertFails(Kind kind, Executable action) {
    RequestException failure = assertThrows(RequestException.class, action);
    assertEquals(kind, failure.kind(), failure.getMessage());
    assertTrue(failure.getMessage().contains("/data"), failure.getMessage());
  }

  private void assertSurvives(String row) {
    assertEquals(List.of(row), afterPowerCuts());
  }

  /** The different ways in which the row comes back. */
  private List<String> afterPowerCuts() {
    Random random = new Random(1);
    return Stream.generate(() -> disk.afterPowerCut(random))
        .limit(8)
        .map(
            survivor -> {
              try (MapDbStore restarted = MapDbStore.open(options.withDisk(survivor))) {
                return row(restarted);
              }
            })
        .distinct()
        .toList();
  }
}
