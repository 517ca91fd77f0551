package org.thriftstore.store.mapdb.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

class ManyTablesTest {
  @Test
  void theBytesWrittenForEachTableDoNotGrowWithTheirNumber() throws Exception {
    long few = bytesWrittenForEachOf(30);
    long many = bytesWrittenForEachOf(240);
    assertTrue(many < 1.5 * few && many < 20_000, few + " and " + many + " bytes");
  }

  private static long bytesWrittenForEachOf(int tables) throws Exception {
    SimulatedDisk disk = new SimulatedDisk();
    MapDbOptions options =
        MapDbOptions.of(Path.of("/data"), Partitioners.RANDOM)
            .withDisk(disk)
            .withSyncPeriod(Duration.ofHours(1));
    try (MapDbStore store = MapDbStore.open(options)) {
      IntStream.range(0, tables).forEach(table -> Tables.save(store, Tables.text("t" + table)));
      writeAndFlush(store, 4);
      store.compact();
      try (MapDbStore killed =
          MapDbStore.open(options.withDisk(disk.afterPowerCut(new Random(1))))) {
        assertEquals(store.catalog(), killed.catalog());
        assertRows(killed, 4);
      }
      return disk.bytesWrittenBesideTheLog() / tables;
    }
  }

  @Tag("soak")
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  @Test
  void tenThousandTablesAreFlushedTenTimesAndRestartedInASmallHeap(@TempDir Path directory)
      throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                ManyTablesTest.class.getName(),
                directory.toString(),
                System.getProperty("soak.tables", "10000"))
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);
      System.out.print(output);
      assertEquals(0, child.waitFor(), output);
    } finally {
      child.destroyForcibly();
    }
  }

  /** The soak's child, given a directory and a number of tables. It reads Linux's figures. */
  public static void main(String[] args) throws Exception {
    MapDbOptions options =
        MapDbOptions.of(Path.of(args[0]), Partitioners.RANDOM)
            .withSyncPeriod(Duration.ofSeconds(10));
    int tables = Integer.parseInt(args[1]);
    try (MapDbStore store = MapDbStore.open(options)) {
      Tables.save(
          store,
          IntStream.range(0, tables).mapToObj(i -> Tables.text("t" + i)).toArray(Table[]::new));
      writeAndFlush(store, 10);
      Eventually.holds(
          "the merges have ended",
          () -> store.statistics().tables().stream().allMatch(table -> table.files() < 4));
      assertNull(store.problem());
    }
    try (MapDbStore store = MapDbStore.open(options)) {
      assertRows(store, 10);
      int mappings = Files.readAllLines(Path.of("/proc/self/maps")).size();
      long written =
          Long.parseLong(
              Files.readAllLines(Path.of("/proc/self/io")).get(1).replace("wchar: ", ""));
      System.out.println(
          tables + " tables: " + mappings + " mappings, " + written + " bytes written");
      assertTrue(mappings < 5000 && written < 50_000L * tables + (20 << 20));
    }
  }

  private static void writeAndFlush(MapDbStore store, int rounds) throws IOException {
    for (int round = 0; round < rounds; round++) {
      for (Table table : store.catalog().storedTables()) {
        Tables.write(store, table, "row" + round, put("n", "v", 1));
      }
      store.flush();
    }
  }

  private static void assertRows(MapDbStore store, int rows) {
    store
        .catalog()
        .storedTables()
        .forEach(table -> assertEquals(rows, Tables.scan(store, table).size()));
  }
}
