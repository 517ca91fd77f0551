package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.cluster.SampleTable.assertFails;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.store.Threads;
import org.thriftstore.tool.client.ThriftClient;

/** A {@code cas} that reports success has changed the row, and one that is refused has not. */
class ConditionalWritesTest extends GatewayFixture {
  private static final String KEYSPACE = "conditional";
  private static final long HOUR_MICROS = TimeUnit.HOURS.toMicros(1);

  ConditionalWritesTest() {
    super(KEYSPACE, "own");
  }

  @BeforeAll
  void addTables() {
    createUpgraded("upgraded");
  }

  @ParameterizedTest
  @CsvSource({"own, 500", "own, 5000", "own, 3600000", "upgraded, 500", "upgraded, 5000"})
  void itReplacesACellThatIsStampedAhead(String name, long millisAhead) {
    SampleTable table = table(name);
    String key = "cell" + millisAhead;
    table.put(key, "a", "1", nowMicros() + millisAhead * 1000);
    assertTrue(table.cas(key, "a", "2", column("a", "1")));
    assertFalse(table.cas(key, "a", "3", column("a", "1")));
    assertTrue(table.cas(key, "a", "0", column("a", "2")));
    assertEquals("a=0", table.row(key));
  }

  @ParameterizedTest
  @CsvSource({"a, 500", "a, 5000", ", 5000", ", 3600000"})
  void itComesAfterADeletionThatIsStampedAhead(String column, long millisAhead) {
    SampleTable table = table("own");
    String key = "deletion" + column + millisAhead;
    table.remove(key, column, nowMicros() + millisAhead * 1000);
    assertTrue(table.cas(key, "a", "1"));
    assertFalse(table.cas(key, "a", "2"));
    assertEquals("a=1", table.row(key));
  }

  @Test
  void anotherCellsDeletionDoesNotPushItAhead() {
    SampleTable table = table("own");
    table.remove("beside", "other", nowMicros() + HOUR_MICROS);
    assertTrue(table.cas("beside", "a", "1"));
    assertTrue(table.get("beside", "a").timestamp() < nowMicros() + HOUR_MICROS / 2);
  }

  @Test
  void aDeletionThatCannotBeSeenIsNotTakenForSuccess() {
    table("upgraded").remove("unseen", null, nowMicros() + HOUR_MICROS);
    assertFails(Fault.TIMED_OUT, () -> table("upgraded").cas("unseen", "a", "1"));
  }

  @Test
  void nothingCanFollowTheGreatestTimestamp() {
    table("own").put("end", "a", "1", Long.MAX_VALUE);
    assertRefused("greatest timestamp", () -> table("own").cas("end", "a", "2", column("a", "1")));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 3_600_000_000L})
  void racingIncrementsAreEachCountedOnce(long microsAhead) throws Exception {
    String key = "race" + microsAhead;
    table("own").put(key, "n", "0", nowMicros() + microsAhead);
    AtomicInteger successes = new AtomicInteger();
    Threads.run(
        3,
        thread -> {
          try (ThriftClient own = SampleTable.using(gateway.connect(), KEYSPACE)) {
            SampleTable table = new SampleTable(own, "own");
            for (int i = 0; i < 8; i++) {
              String seen = table.get(key, "n").value().toUtf8();
              if (table.cas(key, "n", "" + (Integer.parseInt(seen) + 1), column("n", seen))) {
                successes.incrementAndGet();
              }
            }
          }
        });
    assertTrue(successes.get() >= 8);
    assertEquals("n=" + successes, table("own").row(key));
  }

  @ParameterizedTest
  @ValueSource(strings = {"own", "upgraded"})
  void oneThatAlsoWritesACellAheadExcludesOneThatDoesNot(String name) throws Exception {
    for (int round = 0; round < 20; round++) {
      String key = "mixed" + round;
      table(name).put(key, "ahead", "old", nowMicros() + HOUR_MICROS);
      table(name).put(key, "n", "0", 1);
      AtomicInteger increments = new AtomicInteger();
      AtomicBoolean isDone = new AtomicBoolean();
      Threads.run(
          2,
          thread -> {
            try (ThriftClient own = SampleTable.using(gateway.connect(), KEYSPACE)) {
              SampleTable table = new SampleTable(own, name);
              for (int i = 0; i < 3 || (thread == 0 && !isDone.get() && i < 100); i++) {
                String seen = table.get(key, "n").value().toUtf8();
                Column next = column("n", "" + (Integer.parseInt(seen) + 1));
                ModernCall.Cas cas =
                    new ModernCall.Cas(
                        utf8(key),
                        name,
                        List.of(column("n", seen)),
                        thread == 0 ? List.of(next) : List.of(column("ahead", "new"), next),
                        ConsistencyLevel.SERIAL,
                        ConsistencyLevel.QUORUM);
                if (own.call(cas).success()) {
                  increments.incrementAndGet();
                  assertTrue(thread == 0 || table.row(key).contains("ahead=new"));
                }
              }
              isDone.set(true);
            }
          });
      assertEquals(increments.toString(), table(name).get(key, "n").value().toUtf8());
    }
  }

  @Test
  void aCommitLevelThatCannotBeMetIsRefusedBeforeTheWrite() {
    ModernCall.Cas atThree =
        new ModernCall.Cas(
            utf8("three"),
            "own",
            List.of(),
            List.of(column("a", "1")),
            ConsistencyLevel.SERIAL,
            ConsistencyLevel.THREE);
    assertFails(Fault.UNAVAILABLE, () -> client.call(atThree));
    assertTrue(table("own").cas("three", "a", "2"));
  }

  @Test
  void aForwardedOneThatFindsTooFewReplicasMayHaveBeenApplied() {
    Bytes insert =
        utf8("INSERT INTO upgraded (key, column1, value) VALUES ('cql', 'a', '1') IF NOT EXISTS");
    assertFails(
        Fault.TIMED_OUT,
        () ->
            client.call(
                new ModernCall.ExecuteCql3Query(insert, Compression.NONE, ConsistencyLevel.THREE)));
    assertFalse(table("upgraded").cas("cql", "a", "2"));
  }

  private static Column column(String name, String value) {
    return new Column(utf8(name), utf8(value), 0);
  }

  private static long nowMicros() {
    return System.currentTimeMillis() * 1000;
  }
}
