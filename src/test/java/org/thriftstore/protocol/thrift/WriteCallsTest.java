package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.columns;
import static org.thriftstore.protocol.thrift.Structs.deletion;
import static org.thriftstore.protocol.thrift.Structs.keys;
import static org.thriftstore.protocol.thrift.Structs.names;
import static org.thriftstore.protocol.thrift.Structs.ofCounters;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.path;
import static org.thriftstore.protocol.thrift.Structs.range;
import static org.thriftstore.protocol.thrift.Structs.show;
import static org.thriftstore.protocol.thrift.Structs.showOne;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.superTable;
import static org.thriftstore.protocol.thrift.Structs.text;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CasResult;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;

class WriteCallsTest extends SharedNodeTest {
  private static final int CLIENTS = 8;

  private ModernClient client;

  @BeforeEach
  void createFamilies() {
    client =
        node.withKeyspace(
            standard("Plain")
                .with("column_metadata", List.of(new ColumnDef(text("age"), "LongType"))),
            standard("Fading").with("default_time_to_live", 60),
            superTable("Super"),
            ofCounters(standard("Hits")),
            ofCounters(superTable("SuperHits")));
  }

  @Test
  void aDeletionShadowsOlderWritesThatArriveLater() {
    client.call(new ModernCall.Remove(text("k"), path("Plain", null, null), 10, ONE));
    client.call(new ModernCall.Remove(text("k"), path("Super", "s", null), 10, ONE));
    client.put("Plain", "k", "a=old", 10);
    client.put("Plain", "k", "b=new", 11);
    client.putSuper("Super", "k", "s", "a=old", 9);
    client.putSuper("Super", "k", "t", "a=other", 9);
    assertEquals("b=new", client.row("Plain", "k"));
    assertEquals("t{a=other}", client.row("Super", "k"));
  }

  @Test
  void aRangeDeletionStaysInsideItsSuperColumn() {
    for (String name : List.of("r", "s", "t", "u")) {
      client.putSuper("Super", "k", name, "a=1 b=2", 1);
    }
    client.mutate(
        "Super",
        "k",
        deletion("s", range("b", "", false, 9), 2),
        deletion(null, range("u", "", false, 9), 2),
        deletion("t", range("", "a", false, 9), 2));
    assertEquals("r{a=1 b=2} s{a=1} t{b=2}", client.row("Super", "k"));
  }

  @Test
  void aReversedDeletionRemovesWhatItsSliceCovers() {
    client.put("Plain", "k", "a=1 b=2 c=3 d=4", 1);
    client.mutate("Plain", "k", deletion(null, range("b", "", true, 1), 2));
    assertEquals("c=3 d=4", client.row("Plain", "k"));
  }

  @Test
  void aDeletionOfNoNamesDeletesNothing() {
    client.put("Plain", "k", "a=1", 1);
    client.mutate("Plain", "k", deletion(null, names(), 2));
    assertEquals("a=1", client.row("Plain", "k"));
  }

  @Test
  void aBatchWithOneInvalidPartWritesNothing() {
    Map<Bytes, Map<String, List<Mutation>>> batch = new TreeMap<>();
    batch.put(text("first"), Map.of("Plain", List.of(Mutation.of(columns("a=1", 1).get(0)))));
    batch.put(text("second"), Map.of("Plain", List.of(Mutation.of(columns("age=old", 1).get(0)))));
    assertInvalid(
        "[Plain][age] failed validation",
        () -> client.call(new ModernCall.BatchMutate(batch, ONE)));
    assertEquals("", client.row("Plain", "first"));
  }

  @Test
  void incompleteWritesAreRefused() {
    assertInvalid(
        "timestamp is required",
        () ->
            client.mutate("Plain", "k", Mutation.of(new Column(text("a"), text("1"), null, null))));
    assertInvalid(
        "value is required",
        () -> client.mutate("Plain", "k", Mutation.of(new Column(text("a"), null, 1L, null))));
    assertInvalid("one and only one", () -> client.mutate("Plain", "k", new Mutation(null, null)));
    assertInvalid(
        "exactly one", () -> client.mutate("Plain", "k", Mutation.of(ColumnOrSuperColumn.EMPTY)));
    assertInvalid(
        "timestamp is not optional",
        () -> client.mutate("Plain", "k", Mutation.of(new Deletion(null, null, null))));
    assertInvalid("super CF", () -> client.put("Super", "k", "a=1", 1));
    assertInvalid(
        "super CF",
        () -> client.call(new ModernCall.Remove(text("k"), path("Super", null, "a"), 1, ONE)));
  }

  @Test
  void aColumnLivesForItsTtlOrElseTheDefaultAndZeroIsForEver() {
    insertFading("default", null);
    insertFading("never", 0);
    insertFading("short", 5);
    assertEquals(
        60,
        client
            .call(new ModernCall.Get(text("k"), path("Fading", null, "default"), ONE))
            .column()
            .ttl());
    node.advance(Duration.ofSeconds(5));
    assertEquals("default= never=", client.row("Fading", "k"));
    node.advance(Duration.ofSeconds(55));
    assertEquals("never=", client.row("Fading", "k"));
    assertInvalid("ttl must be positive", () -> insertFading("a", -1));
    assertInvalid("ttl is too large", () -> insertFading("a", Integer.MAX_VALUE));
  }

  private void insertFading(String name, Integer ttl) {
    client.call(
        new ModernCall.Insert(
            text("k"), parent("Fading", null), new Column(text(name), Bytes.EMPTY, 1L, ttl), ONE));
  }

  @Test
  void countersAddUpAndCanBeRemoved() {
    client.add(parent("Hits", null), "k", "a", 5);
    client.add(parent("Hits", null), "k", "a", -7);
    client.add(parent("SuperHits", "s"), "k", "a", 1);
    client.add(parent("SuperHits", "t"), "k", "a", 2);
    client.call(new ModernCall.RemoveCounter(text("k"), path("SuperHits", "s", null), ONE));
    assertEquals("a+-2", client.row("Hits", "k"));
    assertEquals("t{a+2}", client.row("SuperHits", "k"));
    client.mutate("Hits", "k", Mutation.of(new Deletion(null, null, names("a"))));
    assertEquals("", client.row("Hits", "k"));
  }

  @Test
  void countersAndColumnsDoNotMix() {
    assertInvalid("for commutative", () -> client.put("Hits", "k", "a=1", 1));
    assertInvalid("for commutative", () -> client.cas("Hits", "k", "", ""));
    assertInvalid("for non commutative", () -> client.add(parent("Plain", null), "k", "a", 1));
    Mutation add = Mutation.of(ColumnOrSuperColumn.of(new CounterColumn(text("a"), 1)));
    assertInvalid(
        "atomic batches",
        () ->
            client.call(
                new ModernCall.AtomicBatchMutate(
                    Map.of(text("k"), Map.of("Hits", List.of(add))), ONE)));
  }

  @Test
  void oneNodeMeetsEveryConsistencyLevel() {
    for (ConsistencyLevel level : ConsistencyLevel.values()) {
      if (level != ConsistencyLevel.ZERO && level != ConsistencyLevel.ANY) {
        ConsistencyLevel write = level.consistency().isSerial() ? ConsistencyLevel.ANY : level;
        client.call(
            new ModernCall.Insert(
                text(level.name()), parent("Plain", null), columns("a=1", 1).get(0), write));
        assertEquals(
            "a=1",
            showOne(
                client.call(
                    new ModernCall.Get(text(level.name()), path("Plain", null, "a"), level))));
      }
    }
  }

  @Test
  void aFailedCasReturnsTheColumnsThatDecided() {
    assertEquals(new CasResult(true, null), client.cas("Plain", "k", "", "m=1 n=2"));
    assertEquals("m=1", currentValues(client.cas("Plain", "k", "", "m=9")));
    assertEquals("n=2", currentValues(client.cas("Plain", "k", "n=3 none=1", "m=9")));
    assertTrue(client.cas("Plain", "k", "n=2", "n=3").success());
    assertEquals("m=1 n=3", client.row("Plain", "k"));
    assertInvalid("supercolumns", () -> client.cas("Super", "k", "", ""));
  }

  private static String currentValues(CasResult result) {
    assertFalse(result.success());
    return show(result.currentValues().stream().map(ColumnOrSuperColumn::of).toList());
  }

  @Test
  void aTruncatedFamilyTakesOlderWritesAgain() {
    client.put("Plain", "k", "a=1", 10);
    client.call(new ModernCall.Truncate("Plain"));
    client.put("Plain", "k", "b=2", 1);
    assertEquals("k[b=2]", client.scan("Plain", keys("", "", 9), EVERYTHING));
  }

  @Test
  void eightClientsAddingAThousandEachReadEightThousand() throws Exception {
    race(
        racer -> {
          for (int i = 0; i < 1000; i++) {
            racer.add(parent("Hits", null), "k", "total", 1);
          }
          return true;
        });
    assertEquals("total+8000", client.row("Hits", "k"));
  }

  @Test
  void racingCasCallsHaveOneWinner() throws Exception {
    for (int round = 0; round < 20; round++) {
      String expected = round == 0 ? "" : "round=" + round;
      String updates = "round=" + (round + 1);
      List<Boolean> won = race(racer -> racer.cas("Plain", "k", expected, updates).success());
      assertEquals(1, Collections.frequency(won, true), "winners of round " + round);
    }
  }

  private List<Boolean> race(Function<ModernClient, Boolean> work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(CLIENTS);
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      List<Future<Boolean>> running = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        ModernClient racer = new ModernClient(node.connect(true), client.keyspace());
        running.add(
            threads.submit(
                () -> {
                  start.await();
                  return work.apply(racer);
                }));
      }
      List<Boolean> results = new ArrayList<>();
      for (Future<Boolean> result : running) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }
}
