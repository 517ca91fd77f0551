package org.thriftstore.store.mapdb.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.SimulatedStoreTest;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.GatedDisk;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

class MergeCostTest extends SimulatedStoreTest {
  private final Table table = Tables.text("rows");

  @Test
  void aSmallDeletionInAWideRowRewritesNothingAndALargeOneFreesItsSpace() throws Exception {
    open(table);
    Tables.write(
        store,
        table,
        "wide",
        IntStream.range(1000, 3000)
            .mapToObj(i -> put("n" + i, noise(1000), 1))
            .toArray(Change[]::new));
    IntStream.range(0, 9).forEach(row -> Tables.write(store, table, "row" + row, put("n", "v", 1)));
    store.flush();
    long before = diskBytes();
    Tables.write(store, table, "wide", Tables.deleteRange("n1500", "n1501", 2));
    IntStream.range(0, 9)
        .forEach(row -> Tables.write(store, table, "row" + row, Tables.deleteRow(2)));
    store.flush();
    assertEquals(List.of(), chosenForSpace());

    Tables.write(store, table, "wide", Tables.deleteRange("n1000", "n2500", 3));
    store.flush();
    Eventually.holds("the space is back", () -> diskBytes() < before / 3);
  }

  @Test
  void tombstonesThatCoverNothingRewriteNothing() throws IOException {
    open(table);
    Tables.write(store, table, "key", put("large", noise(2_000_000), 5));
    store.flush();
    Tables.write(store, table, "key", Tables.delete("absent", 9), Tables.delete("large", 4));
    store.flush();
    assertEquals(List.of(), chosenForSpace());
  }

  private List<DataFile> chosenForSpace() throws IOException {
    store.close();
    StoreContext context = StoreContext.of(options);
    List<DataFile> files = new ArrayList<>();
    try {
      for (long number : new ManifestFile(disk, options.dataDirectory()).read().fileNumbers()) {
        files.add(DataFile.open(context.file(number), context.cache()));
      }
      assertEquals(2, files.size());
      return CompactionPolicy.forSpace(
          files, clock.seconds(), (largest, others) -> 0, new DeletedBytes(() -> {})::of);
    } finally {
      files.forEach(DataFile::close);
      restart();
    }
  }

  @Test
  void aTableWhoseMergesLagHoldsUpNoOtherTablesWriters() throws Exception {
    GatedDisk gate = new GatedDisk();
    options = options.withDisk(gate.around(disk)).withMemtableBytes(50_000);
    Table other = open(Tables.text("other"), table);
    gate.hold(thread -> thread.getName().endsWith("compaction"));
    try {
      for (int file = 0; file < 22; file++) {
        Tables.write(store, table, "row" + file, put("n", "v", 1));
        store.flush();
      }
      gate.awaitHeldThread();
      assertEquals(StoreStatistics.Task.COMPACTION, store.statistics().work().get(0).task());
      for (int row = 0; row < 200; row++) {
        Tables.write(store, other, "row" + row, put("n", "v".repeat(1000), 1));
      }
      assertEquals(200, Tables.scan(store, other).size());
    } finally {
      gate.open();
    }
  }
}
