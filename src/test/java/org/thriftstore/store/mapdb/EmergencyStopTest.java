package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.store.Tables.put;

import java.util.List;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;

class EmergencyStopTest extends SimulatedStoreTest {
  private final Table table = Tables.text("rows");

  @ParameterizedTest
  @ValueSource(strings = {".data", ".manifest"})
  void anErrorInAFlushStopsWritesUntilARestartThatHasThemAll(String file) throws Exception {
    open(table);
    Tables.write(store, table, "key", put("a", "1", 1));
    store.flush();
    Tables.write(store, table, "key", put("b", "1", 1));
    disk.setFault(
        (operation, path) -> {
          if (operation.equals("sync") && path.toString().endsWith(file)) {
            throw new OutOfMemoryError("quotes a secret");
          }
        });
    Eventually.holds(
        "the idle flush has failed",
        () -> {
          clock.advanceSeconds(1);
          return store.problem() != null;
        });
    disk.setFault((operation, path) -> {});

    assertEquals(
        "The server met an unexpected OutOfMemoryError, and must be restarted", store.problem());
    for (Executable change :
        List.<Executable>of(
            () -> Tables.write(store, table, "key", put("c", "1", 1)),
            () -> store.truncate(table),
            store::flush)) {
      assertEquals(Kind.UNAVAILABLE, assertThrows(RequestException.class, change).kind());
    }
    assertEquals("a=1 b=1", Tables.row(store, table, "key"));
    restart();
    assertNull(store.problem());
    assertEquals("a=1 b=1", Tables.row(store, table, "key"));
  }
}
