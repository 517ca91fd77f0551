package org.thriftstore.db;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;

class ConfiguredSchemaTest {
  private static final Bytes KEY = Bytes.utf8("k");
  private static final DeclaredColumn AGE = DeclaredColumn.regular(Bytes.utf8("age"), Types.LONG);
  private static final DeclaredColumn CITY = DeclaredColumn.regular(Bytes.utf8("city"), Types.UTF8);

  @TempDir Path directory;
  private Store store;
  private Database database;

  @AfterEach
  void stop() {
    if (store != null) {
      store.close();
    }
  }

  private static TableBuilder declared(String name) {
    return Table.builder("Shop", name).comparator(Types.UTF8);
  }

  private void restart(TableBuilder... file) {
    restart(false, file);
  }

  private void restart(boolean sharesStore, TableBuilder... file) {
    stop();
    store = MapDbStore.open(MapDbOptions.of(directory, Partitioners.RANDOM));
    NodeSettings settings = new NodeSettings("Test", List.of(), "", 32, sharesStore);
    database = new Database(store, new AllowAll(), Clock.systemUTC(), settings, List::of);
    Keyspace keyspace = new Keyspace("Shop", "SimpleStrategy", Map.of(), true, Map.of());
    for (TableBuilder table : file) {
      keyspace = keyspace.with(table.build().withThriftLayout());
    }
    database.applyConfiguredSchema(file.length == 0 ? List.of() : List.of(keyspace));
  }

  private SchemaEditor client() {
    return database
        .newSession(InetAddress.getLoopbackAddress(), InetAddress.getLoopbackAddress())
        .schema();
  }

  private Table table(String name) {
    return database.catalog().table("Shop", name);
  }

  private void write(String name) {
    store.write(
        List.of(new RowMutation(table(name), KEY, List.of(new Change.Put(KEY, KEY, 1, 0)))),
        false,
        Consistency.ONE);
  }

  private int cellCount(String name) {
    return store.slice(table(name), KEY, Slice.ALL, Consistency.ONE).toList().size();
  }

  @Test
  void anUnchangedFileChangesNothing() {
    restart(
        declared("Users")
            .columns(
                List.of(
                    AGE.withIndex(new IndexDefinition("", IndexDefinition.Kind.KEYS, Map.of())))));
    Catalog first = database.catalog();
    restart(
        declared("Users")
            .columns(
                List.of(
                    AGE.withIndex(new IndexDefinition("", IndexDefinition.Kind.KEYS, Map.of())))));
    assertEquals(first, database.catalog());
  }

  @Test
  void anAddedFamilyAppearsAndOneTakenOutKeepsItsData() {
    restart(declared("Users"));
    write("Users");
    restart(declared("Orders"));
    assertEquals(0, cellCount("Orders"));
    assertEquals(1, cellCount("Users"));
    restart();
    restart(declared("Users"));
    assertEquals(1, cellCount("Users"));
  }

  @Test
  void aChangedComparatorOrTypeStopsTheStartAndChangesNothing() {
    restart(declared("Users"));
    write("Users");
    for (TableBuilder changed :
        List.of(
            declared("Users").comparator(Types.BYTES),
            declared("Users")
                .layout(Layout.SUPER)
                .comparator(CompositeType.of(Types.UTF8, Types.UTF8)),
            declared("Users").defaultValueType(Types.COUNTER))) {
      OperatorException refusal =
          assertThrows(OperatorException.class, () -> restart(declared("Orders"), changed));
      assertTrue(refusal.getMessage().contains("Shop.Users"), refusal.getMessage());
      assertNull(table("Orders"));
    }
    restart(declared("Users"));
    assertEquals(1, cellCount("Users"));
  }

  @Test
  void theLaterChangeWinsSettingBySetting() {
    restart(declared("Users").gcGraceSeconds(1));
    client()
        .alterTable(
            "Shop",
            "Users",
            table ->
                table.toBuilder()
                    .gcGraceSeconds(2)
                    .defaultTtlSeconds(3)
                    .columns(List.of(CITY))
                    .build());
    restart(declared("Users").gcGraceSeconds(1));
    assertEquals(2, table("Users").gcGraceSeconds());

    restart(
        declared("Users")
            .gcGraceSeconds(4)
            .columns(List.of(AGE))
            .option(TableOption.COMMENT, "new"));
    assertEquals(4, table("Users").gcGraceSeconds());
    assertEquals(3, table("Users").defaultTtlSeconds());
    assertEquals("new", table("Users").option(TableOption.COMMENT));
    assertEquals(List.of(CITY, AGE), table("Users").columns());

    restart(declared("Users").gcGraceSeconds(4));
    assertEquals(List.of(CITY), table("Users").columns());
  }

  @Test
  void aClientsFamilyKeepsItsRowsAndColumnsWhenTheFileAdoptsIt() {
    restart(declared("Users"));
    client().createTable(declared("Orders").columns(List.of(CITY)).gcGraceSeconds(7).build());
    write("Orders");
    restart(declared("Users"), declared("Orders"));
    assertEquals(1, cellCount("Orders"));
    assertEquals(List.of(CITY), table("Orders").columns());
    assertEquals(7, table("Orders").gcGraceSeconds());
  }

  @Test
  void aDroppedFamilyComesBackEmptyUnlessAClientMadeItAnew() {
    restart(declared("Users"), declared("Orders"));
    write("Users");
    client().dropTable("Shop", "Users");
    client().dropTable("Shop", "Orders");
    client().createTable(declared("Orders").comparator(Types.ASCII).build());
    write("Orders");
    restart(declared("Users"), declared("Orders"));
    assertEquals(0, cellCount("Users"));
    assertEquals(Types.ASCII, table("Orders").comparator());
    assertEquals(1, cellCount("Orders"));
  }

  @Test
  void aSharedStoreIsOnlyAddedTo() {
    restart(true, declared("Users").gcGraceSeconds(1));
    restart(true, declared("Users").gcGraceSeconds(2), declared("Orders"));
    assertEquals(1, table("Users").gcGraceSeconds());
    assertNotNull(table("Orders"));
    assertThrows(
        OperatorException.class, () -> restart(true, declared("Users").comparator(Types.LONG)));
  }
}
