package org.thriftstore.store.mapdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.disk.Checksums;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.Repair;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;

/** Opens what each format's first release wrote: data files, and a log that was never flushed. */
class FormatTest {
  private static final Map<String, List<String>> NAMES_BY_TYPE =
      Map.of(
          "LongType", List.of("-1", "7"),
          "IntegerType", List.of("-300", "123456789012345678901234567890"),
          "DoubleType", List.of("-0.5", "1.0E100"),
          "DecimalType", List.of("-1.50", "20"),
          "ReversedType(TimeUUIDType)",
              List.of(
                  "13814000-1dd2-11b2-8080-808080808080", "f47ac10b-58cc-11e2-a567-0e02b2c3d479"),
          "CompositeType(UTF8Type,Int32Type)", List.of("a", "a:5"));

  @TempDir Path directory;

  @ParameterizedTest
  @MethodSource("formats")
  void aStoredSampleOpensWhole(int format) throws IOException {
    Path old = directory.resolve("old");
    try (FileSystem sample = FileSystems.newFileSystem(sampleOf(format))) {
      StoreFiles.copy(sample.getPath("/"), old);
    }
    try (MapDbStore expected = fill(directory.resolve("new"));
        MapDbStore opened = open(old)) {
      assertTrue(Model.contents(opened).size() > 600);
      assertIterableEquals(Model.contents(expected), Model.contents(opened));
      // Writing to the old names and rows proves that their keys are still made in the same way.
      for (MapDbStore store : List.of(expected, opened)) {
        store.catalog().storedTables().forEach(table -> write(store, table, "flushed", 9));
      }
      assertIterableEquals(Model.contents(expected), Model.contents(opened));
    }
  }

  @Test
  void theUpgradeRebuildsAPartialIndexAndAPowerCutAtAnyStepLosesNothing() throws IOException {
    List<Object> expected;
    try (MapDbStore store = fill(directory)) {
      expected = Model.contents(store);
    }
    SimulatedDisk disk = formatOneWithoutItsIndexFiles();
    MapDbOptions options = optionsOf(Path.of("/data"));
    List<String> report = new ArrayList<>();
    Repair.run(options.withDisk(disk), true, report::add);
    assertTrue(report.get(0).contains("disagrees"), report::toString);

    List<SimulatedDisk> survivors = new CopyOnWriteArrayList<>();
    Random random = new Random(1);
    disk.setFault(
        (operation, path) -> {
          if (!operation.equals("write") || random.nextInt(8) == 0) {
            survivors.add(disk.afterPowerCut(random));
          }
        });
    try (MapDbStore upgraded = MapDbStore.open(options.withDisk(disk))) {
      upgraded.awaitIndexes();
    }
    for (SimulatedDisk survivor : survivors) {
      try (MapDbStore store = MapDbStore.open(options.withDisk(survivor))) {
        store.awaitIndexes();
        assertIterableEquals(expected, Model.contents(store));
      }
    }

    ManifestFile manifest = new ManifestFile(disk, options.dataDirectory());
    List<Long> trees = manifest.read().trees().stream().map(Manifest.TreeFiles::id).toList();
    MapDbStore.open(options.withDisk(disk)).close();
    assertEquals(
        trees, manifest.read().trees().stream().map(Manifest.TreeFiles::id).toList(), "built once");
  }

  /** Format 1 could leave an index partial, with nothing to show it. */
  private static SimulatedDisk formatOneWithoutItsIndexFiles() throws IOException {
    SimulatedDisk disk = new SimulatedDisk();
    try (FileSystem sample = FileSystems.newFileSystem(sampleOf(1))) {
      for (Path file : StoreFiles.endingIn(sample.getPath("/"), "")) {
        byte[] bytes = Files.readAllBytes(file);
        if (file.toString().endsWith(".manifest")) {
          String json =
              new String(bytes, UTF_8)
                  .lines()
                  .toList()
                  .get(1)
                  .replaceAll("(\"index\":\"[^\"]+\",\"files\":)\\[\\d+]", "$1[]");
          byte[] body = json.getBytes(UTF_8);
          String copy =
              "Thriftstore format 1 %d %08x\n%s\n"
                  .formatted(body.length, Checksums.of(1, body, 0, body.length), json);
          bytes = copy.repeat(2).getBytes(UTF_8);
        }
        Path target = Path.of("/data" + file);
        disk.createDirectories(target.getParent());
        try (WritableFile out = disk.create(target)) {
          out.write(0, bytes, 0, bytes.length);
        }
      }
    }
    return disk.afterKill();
  }

  static IntStream formats() {
    return IntStream.rangeClosed(1, ManifestFile.FORMAT_VERSION);
  }

  @Test
  void anEntryIsEncodedAsTheDocumentationShows() {
    Entry entry =
        Entry.ofCell(
            EntryKeys.ofCell(utf8("age"), Types.UTF8), new Cell(utf8("age"), utf8("42"), 5));
    assertEquals(
        "06016167650000" + "04" + "0000000000000005" + "03" + "3432", entry.encoded().toHex());
  }

  /** Writes the sample of a new format, given an empty directory to work in. */
  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    MapDbStore store = fill(data);
    try (store;
        FileSystem sample =
            FileSystems.newFileSystem(
                sampleOf(ManifestFile.FORMAT_VERSION), Map.of("create", "true"))) {
      StoreFiles.copy(data, sample.getPath("/"));
    }
  }

  private static Path sampleOf(int format) {
    return Path.of("src/test/resources/formats/" + format + ".zip");
  }

  private static MapDbStore fill(Path data) throws IOException {
    MapDbStore store = open(data);
    NAMES_BY_TYPE
        .keySet()
        .forEach(
            type ->
                save(
                    store,
                    Tables.text(type.replaceAll("\\W", "")).toBuilder()
                        .comparator(TypeParser.parse(type))
                        .build()));
    save(store, Tables.withIndexOn(Tables.text("text"), RandomChanges.INDEXED_COLUMN));
    save(store, Tables.counters("counters"));
    store.catalog().storedTables().forEach(table -> write(store, table, "flushed", 1));
    store.flush();
    store.catalog().storedTables().forEach(table -> write(store, table, "logged", 1));
    return store;
  }

  private static void save(MapDbStore store, Table table) {
    Tables.save(
        store, table.toBuilder().id(UUID.nameUUIDFromBytes(utf8(table.name()).array())).build());
  }

  private static void write(MapDbStore store, Table table, String key, long timestamp) {
    if (table.isCounter()) {
      Tables.write(store, table, key, Tables.add("hits", 3));
    } else if (table.name().equals("text")) {
      Tables.write(
          store,
          table,
          key,
          IntStream.range(0, 400)
              .mapToObj(i -> Tables.put("n" + i, i == 9 ? "large".repeat(9000) : "x", timestamp))
              .toArray(Change[]::new));
      Tables.write(
          store,
          table,
          key,
          Tables.deleteRange("n10", "n12", 10),
          Tables.delete("n5", 10),
          new Change.Put(utf8("brief"), utf8("v"), timestamp, 60));
    } else {
      for (String name : NAMES_BY_TYPE.get(table.comparator().shortName())) {
        Change put =
            new Change.Put(table.comparator().parse(name), Bytes.ofLong(timestamp), timestamp, 0);
        store.write(List.of(new RowMutation(table, utf8(key), List.of(put))), false, ONE);
      }
    }
  }

  private static MapDbStore open(Path data) {
    return MapDbStore.open(optionsOf(data));
  }

  private static MapDbOptions optionsOf(Path data) {
    Clock clock = Clock.fixed(Instant.ofEpochSecond(1_800_000_000), ZoneOffset.UTC);
    return MapDbOptions.of(data, Partitioners.RANDOM).withClock(clock);
  }
}
