package org.thriftstore.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;
import static org.thriftstore.store.Tables.add;
import static org.thriftstore.store.Tables.delete;
import static org.thriftstore.store.Tables.deleteRange;
import static org.thriftstore.store.Tables.deleteRow;
import static org.thriftstore.store.Tables.put;
import static org.thriftstore.store.Tables.range;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.RowRange.Bound;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

/** What every engine must do. Tables are slow to make on a cluster, so most tests share them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class StoreContract {
  protected final SettableClock clock = new SettableClock();
  protected Store store;

  private Table text;
  private Table counters;
  private Table supers;
  private Table descending;
  private Table indexed;
  private String key;

  /** Opens an engine that has no keyspace named {@link Tables#KEYSPACE}. */
  protected abstract Store openStore(Clock storeClock) throws Exception;

  @BeforeAll
  final void createTables() throws Exception {
    store = openStore(clock);
    text = Tables.save(store, Tables.text("text"));
    counters = Tables.save(store, Tables.counters("counters"));
    supers =
        Tables.save(
            store,
            Table.builder(Tables.KEYSPACE, "supers")
                .layout(Layout.SUPER)
                .comparator(CompositeType.of(Types.UTF8, Types.LONG))
                .build());
    descending =
        Tables.save(
            store,
            Tables.text("descending").toBuilder().comparator(new ReversedType(Types.UTF8)).build());
    indexed = Tables.save(store, Tables.withIndexOn(Tables.text("indexed"), "city"));
  }

  @AfterAll
  final void dropTables() {
    store.changeCatalog(catalog -> catalog.without(Tables.KEYSPACE));
    store.close();
  }

  @BeforeEach
  final void chooseKey(TestInfo test) {
    key = test.getDisplayName();
  }

  @Test
  void cellsComeBackInComparatorOrderWithTheirTimestamps() {
    write(text, put("b", "2", 20), put("a", "", -10));
    assertEquals(
        List.of(new Cell(utf8("a"), Bytes.EMPTY, -10), new Cell(utf8("b"), utf8("2"), 20)),
        Tables.cells(store, text, key, Slice.ALL));
  }

  @Test
  void anAbsentRowHasNoCells() {
    assertEquals("", row(text));
  }

  @Test
  void theGreaterTimestampWinsWhateverTheOrderOfArrival() {
    write(text, put("a", "new", 2), put("b", "old", 1));
    write(text, put("a", "old", 1), put("b", "new", 2));
    assertEquals("a=new b=new", row(text));
  }

  @Test
  void onEqualTimestampsADeletionWinsAndThenTheGreaterUnsignedValue() {
    write(text, put("a", "x", 1), delete("b", 1), put("c", "é", 1), put("d", "z", 1));
    write(text, delete("a", 1), put("b", "x", 1), put("c", "z", 1), put("d", "é", 1));
    assertEquals("c=é d=é", row(text));
  }

  @Test
  void deletionsShadowOlderWritesThatArriveLater() {
    write(text, delete("a", 9), deleteRange("c", "e", 8), deleteRow(5));
    write(
        text,
        put("a", "1", 9),
        put("b", "2", 5),
        put("c", "3", 8),
        put("e", "4", 9),
        put("f", "5", 6));
    assertEquals("e=4 f=5", row(text));
  }

  @Test
  void overlappingRangeDeletionsEachKeepTheirTimestamp() {
    write(text, deleteRange("a", "d", 10));
    write(text, deleteRange("c", "f", 5));
    write(text, deleteRange("b", "b", 20));
    write(
        text,
        put("a", "1", 11),
        put("b", "2", 15),
        put("d", "3", 7),
        put("e", "4", 7),
        put("f", "5", 5),
        put("g", "6", 1));
    assertEquals("a=1 e=4 g=6", row(text));
  }

  @Test
  void aSliceHonoursItsBoundsInBothDirections() {
    writeLetters(text);
    assertEquals("bcd", names(text, Slice.of(range("b", "d"), false, 9)));
    assertEquals("dcb", names(text, Slice.of(range("b", "d"), true, 9)));
    assertEquals(
        "c", names(text, Slice.of(new NameRange(utf8("b"), false, utf8("d"), false), true, 9)));
    assertEquals("ab", names(text, Slice.of(range("", "bb"), false, 9)));
    assertEquals("fe", names(text, Slice.of(range("dd", ""), true, 9)));
    assertEquals("fecba", names(text, new Slice(List.of(range("", "c"), range("e", "")), true, 9)));
    assertEquals(
        "ae", names(text, Slice.ofNames(List.of(utf8("e"), utf8("x"), utf8("a")), Types.UTF8)));
    assertEquals("", names(text, new Slice(List.of(), false, 0)));
  }

  @Test
  void aReversedComparatorTurnsTheOrderAndTheBounds() {
    writeLetters(descending);
    assertEquals("fedcba", names(descending, Slice.ALL));
    assertEquals("bcd", names(descending, Slice.of(range("d", "b"), true, 9)));
    write(descending, deleteRange("e", "c", 1));
    assertEquals("fba", names(descending, Slice.ALL));
  }

  @Test
  void aSliceGoesOnPastTheCellsThatItExpected() {
    write(
        text,
        IntStream.range(1000, 4000).mapToObj(i -> put("n" + i, "v", 1)).toArray(Change[]::new));
    List<Cell> cells = Tables.cells(store, text, key, Slice.of(NameRange.ALL, true, 100));
    assertEquals(
        IntStream.range(1000, 4000).mapToObj(i -> "n" + (4999 - i)).toList(),
        cells.stream().map(cell -> cell.name().toUtf8()).toList());
  }

  @Test
  void deletingASuperColumnSparesItsNeighbours() {
    for (String name : List.of("a", "ab", "b")) {
      write(
          supers,
          new Change.Put(subcolumn(name, -1), utf8("x"), 1, 0),
          new Change.Put(subcolumn(name, 1), utf8("y"), 3, 0));
    }
    write(supers, new Change.DeleteRange(Composites.startingWith(false, List.of(utf8("a"))), 2));
    assertEquals(
        List.of(
            subcolumn("a", 1),
            subcolumn("ab", -1),
            subcolumn("ab", 1),
            subcolumn("b", -1),
            subcolumn("b", 1)),
        Tables.cells(store, supers, key, Slice.ALL).stream().map(Cell::name).toList());
  }

  @Test
  void aCellExpiresAndGoesOnShadowingOlderOnes() {
    write(text, put("a", "old", 1), put("b", "stays", 1));
    write(text, new Change.Put(utf8("a"), utf8("brief"), 2, 600));
    assertEquals(
        new Cell(utf8("a"), utf8("brief"), 2, 600, clock.seconds() + 600),
        Tables.cells(store, text, key, Slice.ALL).get(0));
    clock.advanceSeconds(599);
    assertEquals("a=brief b=stays", row(text));
    clock.advanceSeconds(1);
    assertEquals("b=stays", row(text));
  }

  @Test
  void aCellKeepsTheExpiryTimeThatItIsGiven() {
    Cell copied = new Cell(utf8("a"), utf8("brief"), 2, 9000, clock.seconds() + 600);
    Cell expired = new Cell(utf8("b"), utf8("gone"), 2, 9000, clock.seconds() - 1);
    write(text, put("b", "shadowed", 1));
    write(text, Change.Put.of(copied), Change.Put.of(expired));
    assertEquals(List.of(copied), Tables.cells(store, text, key, Slice.ALL));
    clock.advanceSeconds(600);
    assertEquals("", row(text));
  }

  @Test
  void largeValuesAndLongNamesAreKeptWhole() {
    String name = "n".repeat(60_000);
    String value = "0123456789".repeat(70_000);
    write(text, put("a", "1", 1), put(name, value, 1), put("z", "2", 1));
    assertEquals("a=1 " + name + "=" + value + " z=2", row(text));
  }

  @Test
  void countersAddUpAndWrapAround() {
    write(counters, add("a", 5), add("a", 2), add("wraps", Long.MAX_VALUE), add("gone", 1));
    write(counters, add("a", -10), add("wraps", 1), add("zero", 0));
    write(counters, delete("gone", 0));
    assertEquals("a=-3 wraps=" + Long.MIN_VALUE + " zero=0", row(counters));
    write(counters, deleteRow(0));
    assertEquals("", row(counters));
  }

  @Test
  void concurrentIncrementsAreAllCounted() throws Exception {
    Threads.run(8, thread -> IntStream.range(0, 50).forEach(i -> write(counters, add("hits", 1))));
    assertEquals("hits=400", row(counters));
  }

  @Test
  void aReaderSeesAllOfAMutationOrNone() throws Exception {
    write(text, put("a", "0", 0), put("z", "0", 0));
    Threads.run(
        3,
        thread -> {
          for (int i = 1; i <= 200; i++) {
            if (thread == 0) {
              write(
                  text, deleteRow(2L * i - 1), put("a", "" + i, 2L * i), put("z", "" + i, 2L * i));
            } else {
              List<Cell> cells = Tables.cells(store, text, key, Slice.ALL);
              assertEquals(cells.get(0).value(), cells.get(1).value());
            }
          }
        });
  }

  @Test
  void oneWriteReachesSeveralRowsAndTables() {
    store.write(
        List.of(
            mutation(text, put("a", "1", 1)),
            mutation(descending, put("b", "2", 1)),
            mutation(text, put("c", "3", 1)),
            new RowMutation(text, utf8(key + 2), List.of(put("d", "4", 1)))),
        true,
        ONE);
    assertEquals("b=2", row(descending));
    assertEquals(
        List.of(key + "2: d=4", "absent: ", key + ": a=1 c=3"),
        Tables.show(
            text,
            store.sliceEach(
                text, List.of(utf8(key + 2), utf8("absent"), utf8(key)), Slice.ALL, ONE)));
  }

  @Test
  void aConditionalWriteNeedsExactlyTheExpectedCells() {
    Condition absent = new Condition(Slice.ALL, Map.of());
    assertTrue(writeIf(absent, put("a", "1", 0)).applied());
    assertEquals("a=1", Tables.show(text, writeIf(absent, put("a", "2", 0)).current()));

    Slice names = Slice.ofNames(List.of(utf8("a"), utf8("b")), Types.UTF8);
    assertFalse(
        writeIf(new Condition(names, Map.of(utf8("a"), utf8("2"))), put("c", "x", 0)).applied());
    assertTrue(
        writeIf(
                new Condition(names, Map.of(utf8("a"), utf8("1"))),
                put("a", "0", 0),
                put("b", "y", 0))
            .applied());
    assertFalse(
        writeIf(new Condition(names, Map.of(utf8("a"), utf8("0"))), put("c", "x", 0)).applied());
    assertEquals("a=0 b=y", row(text));
  }

  @Test
  void racingConditionalWritesHaveOneWinner() throws Exception {
    List<Integer> winners = new CopyOnWriteArrayList<>();
    Threads.run(
        4,
        thread -> {
          if (writeIf(new Condition(Slice.ALL, Map.of()), put("owner", "" + thread, 0)).applied()) {
            winners.add(thread);
          }
        });
    assertEquals(List.of(row(text)), winners.stream().map(winner -> "owner=" + winner).toList());
  }

  @Test
  void aScanFollowsTheRingBetweenItsBounds() {
    Table table = Tables.save(store, Tables.text("scanned"));
    List<String> keys =
        Tables.inRingOrder(store, IntStream.range(0, 30).mapToObj(i -> "key" + i).toList());
    keys.forEach(each -> Tables.write(store, table, each, put("a", each, 1), put("b", "", 1)));

    assertEquals(
        keys.stream().map(each -> each + ": a=" + each + " b=").toList(),
        Tables.scan(store, table));
    assertEquals(
        keys.subList(3, 9), keysIn(table, atKey(keys.get(3), true), atKey(keys.get(9), false)));
    assertEquals(
        keys.subList(4, 10), keysIn(table, atKey(keys.get(3), false), atKey(keys.get(9), true)));
    assertEquals(keys.subList(0, 6), keysIn(table, null, atToken(keys.get(5), true)));
    assertEquals(keys.subList(6, 30), keysIn(table, atToken(keys.get(5), false), null));
    assertEquals(
        keys.subList(5, 7), keysIn(table, atToken(keys.get(5), true), atToken(keys.get(7), false)));
  }

  @Test
  void anIndexFollowsOverwritesDeletionsAndExpiry() {
    List<String> keys = List.of("moves", "deleted", "rowDeleted", "expires", "late", "stays");
    keys.forEach(
        each ->
            Tables.write(store, indexed, each, put("city", "Oslo", 5), put("other", "Rome", 5)));
    assertEquals(Tables.inRingOrder(store, keys), Tables.lookUp(store, indexed, "Oslo"));

    Tables.write(store, indexed, "moves", put("city", "Rome", 6));
    Tables.write(store, indexed, "deleted", delete("city", 6));
    Tables.write(store, indexed, "rowDeleted", deleteRow(6));
    Tables.write(store, indexed, "expires", new Change.Put(utf8("city"), utf8("Oslo"), 6, 60));
    Tables.write(store, indexed, "late", put("city", "Rome", 4));
    clock.advanceSeconds(60);
    assertEquals(
        Tables.inRingOrder(store, List.of("late", "stays")), Tables.lookUp(store, indexed, "Oslo"));
    assertEquals(List.of("moves"), Tables.lookUp(store, indexed, "Rome"));
  }

  @Test
  void anIndexThatIsAddedLaterHoldsTheExistingRows() {
    Table plain = Tables.save(store, Tables.text("indexedLater"));
    Tables.write(store, plain, "before", put("city", "Oslo", 1));
    Tables.write(store, plain, "elsewhere", put("city", "Rome", 1));
    Table table = Tables.save(store, Tables.withIndexOn(plain, "city"));
    Tables.write(store, table, "after", put("city", "Oslo", 1));

    List<String> keys = Tables.inRingOrder(store, List.of("before", "after"));
    assertEquals(keys, Tables.lookUp(store, table, "Oslo"));
    RowRange pastFirst = new RowRange(atKey(keys.get(0), false), null);
    assertEquals(
        List.of(new IndexHit(utf8(keys.get(1)), utf8("city"))),
        store.lookUp(table, table.indexes().get(0), utf8("Oslo"), pastFirst, ONE).toList());
  }

  @Test
  void truncationRemovesRowsAndTombstonesWhateverTheirTimestamps() {
    Table table = Tables.save(store, Tables.withIndexOn(Tables.text("truncated"), "city"));
    write(table, put("city", "Oslo", Long.MAX_VALUE), delete("b", Long.MAX_VALUE));
    store.truncate(table);
    write(table, put("b", "1", 1));
    assertEquals(List.of(key + ": b=1"), Tables.scan(store, table));
    assertEquals(List.of(), Tables.lookUp(store, table, "Oslo"));
  }

  @Test
  void aTableThatIsDroppedAndMadeAgainIsEmpty() {
    Table first = Tables.save(store, Tables.text("remade"));
    write(first, put("a", "1", 1));
    Tables.drop(store, first);
    assertNull(store.catalog().table(Tables.KEYSPACE, "remade"));
    assertEquals(
        RequestException.Kind.INVALID,
        assertThrows(RequestException.class, () -> write(first, put("a", "2", 2))).kind());
    assertEquals("", row(Tables.save(store, Tables.text("remade"))));
  }

  @Test
  void aRefusedChangeLeavesTheCatalogAlone() {
    var before = store.catalog();
    assertThrows(
        RequestException.class,
        () ->
            store.changeCatalog(
                catalog -> {
                  throw RequestException.invalid("no");
                }));
    assertEquals(before, store.catalog());
  }

  private void write(Table table, Change... changes) {
    Tables.write(store, table, key, changes);
  }

  private void writeLetters(Table table) {
    write(
        table,
        "cafebd"
            .chars()
            .mapToObj(letter -> put(Character.toString(letter), "", 1))
            .toArray(Change[]::new));
  }

  private RowMutation mutation(Table table, Change... changes) {
    return new RowMutation(table, utf8(key), List.of(changes));
  }

  private Condition.Outcome writeIf(Condition condition, Change... changes) {
    return store.writeIf(
        condition, mutation(text, changes), Consistency.SERIAL, Consistency.QUORUM);
  }

  private String row(Table table) {
    return Tables.row(store, table, key);
  }

  private String names(Table table, Slice slice) {
    return String.join(
        "",
        Tables.cells(store, table, key, slice).stream().map(cell -> cell.name().toUtf8()).toList());
  }

  private List<String> keysIn(Table table, Bound start, Bound end) {
    // No row has this cell, and a row is listed all the same.
    return store
        .scan(table, new RowRange(start, end), Slice.ofName(utf8("none")), 4, ONE)
        .map(row -> row.key().toUtf8())
        .toList();
  }

  private Bound atKey(String boundKey, boolean inclusive) {
    return Bound.atKey(store.partitioner(), utf8(boundKey), inclusive);
  }

  private Bound atToken(String boundKey, boolean inclusive) {
    return Bound.atToken(store.partitioner().tokenOf(utf8(boundKey)), inclusive);
  }

  private static Bytes subcolumn(String superName, long name) {
    return Composites.of(utf8(superName), Bytes.ofLong(name));
  }
}
