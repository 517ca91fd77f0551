package org.thriftstore.store.mapdb.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.SimulatedStoreTest;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

class RepairReportTest extends SimulatedStoreTest {
  private final Table table = Tables.withIndexOn(Tables.text("people"), "city");
  private final ManifestFile manifestFile = new ManifestFile(disk, options.dataDirectory());

  @Test
  void theRowsThatALostDeletionBringsBackAreNamed() throws IOException {
    open(table);
    for (int row = 0; row < 100; row++) {
      Tables.write(store, table, "row" + row, put("text", noise(100), 1));
    }
    restart();
    IntStream.range(0, 10)
        .forEach(row -> Tables.write(store, table, "row" + row, Tables.deleteRow(2)));
    store.close();
    long deletions = Collections.max(tree(false).files());
    disk.create(new FileLocation(disk, options.dataDirectory(), deletions).data()).close();

    for (boolean dryRun : List.of(true, false)) {
      report.clear();
      assertEquals(1, Repair.run(options, dryRun, report::add));
      assertTrue(
          report.get(2).contains("Deleted rows and cells, and overwritten values, can return"),
          report::toString);
    }
    Path list = Path.of(report.get(3).substring(report.get(3).indexOf("/data")));
    List<String> inDoubt = new String(disk.readAll(list), UTF_8).lines().toList();
    restart();
    for (int row = 0; row < 10; row++) {
      assertFalse(Tables.row(store, table, "row" + row).isEmpty());
      assertTrue(inDoubt.contains(utf8("row" + row).toHex()));
    }
  }

  @ParameterizedTest
  @CsvSource({"true,it lacks 1 cells", "false,it has 1 entries for cells that are not there"})
  void aDryRunFindsAnIndexThatDisagreesAndARepairRebuildsIt(boolean ofIndex, String finding)
      throws IOException {
    open(table);
    IntStream.range(0, 50)
        .forEach(row -> Tables.write(store, table, "row" + row, put("city", "Oslo", 1)));
    restart();
    Tables.write(store, table, "last", put("city", "Oslo", 1));
    store.close();
    assertEquals(0, Repair.run(options, true, report::add));

    Manifest manifest = manifestFile.read();
    Manifest.TreeFiles whole = tree(ofIndex);
    List<Manifest.TreeFiles> trees =
        List.of(tree(!ofIndex), whole.withFiles(whole.files().subList(0, 1)));
    manifestFile.write(
        new Manifest(
            manifest.storeId(),
            manifest.partitioner(),
            manifest.progress(),
            manifest.catalog(),
            trees));
    assertEquals(1, Repair.run(options, true, report::add));
    assertTrue(
        report
            .get(0)
            .startsWith("The index people_city disagrees with contract.people: " + finding),
        report::toString);

    Repair.run(options, false, report::add);
    assertEquals(0, Repair.run(options, true, report::add));
    restart();
    assertEquals(Tables.scan(store, table).size(), Tables.lookUp(store, table, "Oslo").size());
  }

  private Manifest.TreeFiles tree(boolean ofIndex) throws IOException {
    return manifestFile.read().trees().stream()
        .filter(tree -> (tree.index() != null) == ofIndex)
        .findFirst()
        .orElseThrow();
  }
}
