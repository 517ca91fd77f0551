package org.thriftstore.store.mapdb.recovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.SimulatedStoreTest;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

class InterruptedRecoveryTest extends SimulatedStoreTest {
  private final Table table = Tables.text("rows");

  @Test
  void aStartDeletesNothingOnTheWordOfAnEditThatAPowerCutCanTake() throws IOException {
    open(table);
    Tables.write(store, table, "key", put("a", "1", 1));
    store.flush();
    disk.setFault(
        (operation, path) -> {
          if (operation.equals("sync") && path.toString().contains(".manifest")) {
            throw new IOException("The process ends here");
          }
        });
    assertThrows(RequestException.class, () -> store.truncate(table));
    store.close();

    List<SimulatedDisk> cuts = new ArrayList<>();
    Random random = new Random(1);
    disk.setFault(
        (operation, path) -> {
          cuts.add(disk.afterPowerCut(random));
          cuts.add(disk.afterPowerCut(random));
        });
    store = MapDbStore.open(options);
    disk.setFault((operation, path) -> {});
    assertFalse(cuts.isEmpty());
    for (SimulatedDisk cut : cuts) {
      try (MapDbStore restarted = MapDbStore.open(options.withDisk(cut))) {
        List<String> rows = Tables.scan(restarted, table);
        assertTrue(rows.isEmpty() || rows.equals(List.of("key: a=1")), rows::toString);
      }
    }
  }

  @Test
  void aRepairThatWasCutShortIsNotTakenForALostChange() throws IOException {
    open(table);
    Tables.write(store, table, "key", put("a", "1", 1));
    store.close();
    for (Path file : NewStore.dataFilesIn(options)) {
      if (file.toString().endsWith(".summary")) {
        disk.delete(file);
      }
    }
    disk.setFault(
        (operation, path) -> {
          if (path.toString().contains("damaged")) {
            throw new IOException("No space left on device");
          }
        });
    assertThrows(IOException.class, () -> Repair.run(options, false, line -> {}));
    disk.setFault((operation, path) -> {});

    assertEquals(1, Repair.run(options, false, report::add), report::toString);
    restart();
    assertEquals(List.of("key: a=1"), Tables.scan(store, table));
  }
}
