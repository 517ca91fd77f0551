package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.prepare;
import static org.thriftstore.store.cluster.SampleTable.run;
import static org.thriftstore.store.cluster.SampleTable.show;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.SettableClock;
import org.thriftstore.tool.client.ThriftClient;

/** A row that has gone stays listed to Thrift, as clients that page rely on, and never to CQL. */
class DeletedRowsTest extends GatewayFixture {
  private static final String KEYSPACE = "deleted";
  private static final int ROWS = 60;
  private static final int PAGE_ROWS = 7;

  private TestServer otherGateway;
  private ThriftClient otherClient;

  DeletedRowsTest() {
    super(KEYSPACE, "rows", "columns", "last", "cql", "brief", "shown");
  }

  @BeforeAll
  void addTables() {
    createUpgraded("upgraded");
    client.call(
        new ModernCall.SystemAddColumnFamily(
            CfDef.of(KEYSPACE, "counters").with("default_validation_class", "CounterColumnType")));
    otherGateway = cluster.startGateway("<Storage/>");
    otherClient = SampleTable.using(otherGateway.connect(), KEYSPACE);
  }

  @AfterAll
  void stopTheOtherGateway() {
    otherClient.close();
    otherGateway.close();
  }

  @ParameterizedTest
  @CsvSource({"rows, , 2", "columns, c, 2", "last, , 9223372036854775807"})
  void aPagerThatDeletesSeesEveryRowAndTheyStayListed(String name, String column, long timestamp) {
    SampleTable table = table(name);
    keys().forEach(key -> table.put(key, "c", "v", 1));
    assertEquals(keys(), page(name, otherClient, key -> table.remove(key, column, timestamp)));
    assertEquals(keys(), Set.copyOf(table.keysFrom("", 1000)));
    assertEquals("", table.row("key0"));
    assertFalse(table.keysFrom("never", 1000).contains("never"));

    client.call(new ModernCall.Truncate(name));
    assertEquals(List.of(), table.keysFrom("", 1000));
  }

  @Test
  void anUpgradedTableListsTheStartOfAPage() {
    SampleTable table = table("upgraded");
    keys().forEach(key -> table.put(key, "c", "v", 1));
    assertEquals(keys(), page("upgraded", otherClient, key -> table.remove(key, null, 2)));
  }

  @Test
  void aCounterTableListsTheStartOfAPage() {
    keys().forEach(key -> table("counters").add(key, "c", 1));
    ColumnPath row = new ColumnPath("counters", null, null);
    assertEquals(
        keys(),
        page(
            "counters",
            otherClient,
            key -> client.call(new ModernCall.RemoveCounter(utf8(key), row, ONE))));
  }

  @Test
  void aRowThatCqlDeletedIsListedWhereTheLastPageEnded() {
    keys().forEach(key -> table("cql").put(key, "c", "v", 1));
    assertEquals(
        keys(),
        page(
            "cql",
            client,
            key -> run(client, "DELETE FROM cql WHERE key = 0x" + utf8(key).toHex())));
  }

  @Test
  void anExpiredRowStaysListed() {
    table("brief").put("k", new Column(utf8("c"), utf8("v"), 1L, 60));
    SettableClock later = new SettableClock();
    later.advanceSeconds(120);
    try (TestServer future = TestServer.start("<Storage/>", cluster.overrides(), later);
        ThriftClient reader = SampleTable.using(future.connect(), KEYSPACE)) {
      assertEquals("", new SampleTable(reader, "brief").row("k"));
      assertEquals(List.of("k"), new SampleTable(reader, "brief").keysFrom("", 10));
    }
  }

  @Test
  void cqlSeesNothingOfTheGatewaysOwnCells() {
    SampleTable table = table("shown");
    assertTrue(table.cas("made by cas", "c", "v"));
    table.remove("made by cas", "c", Long.MAX_VALUE - 1);
    keys().forEach(key -> table.remove(key, null, 1));
    table.put("orphan", new Column(utf8("c"), utf8("v"), 1L, 600));
    run(client, "DELETE value FROM shown WHERE key = textAsBlob('orphan') AND column1 = 'c'");
    table.put("k", "a", "1", 1);
    table.put("k", "b", "", 1);

    String both = "key=k column1=a value=1; key=k column1=b value=";
    assertEquals(both, show(run(client, "SELECT * FROM shown")));
    assertEquals(both, show(run(client, "select * from shown limit 2 allow filtering;")));
    assertEquals(
        "", show(run(client, "SELECT * FROM shown WHERE key = textAsBlob('made by cas')")));
    assertEquals("key=k", show(run(client, "SELECT DISTINCT key FROM shown LIMIT 5")));
    assertEquals(
        "column1=b",
        show(
            run(
                client,
                "SELECT column1 FROM shown WHERE key = 0x6b ORDER BY column1 DESC LIMIT 1")));
    assertEquals(
        "key=k", show(run(client, "SELECT key FROM shown WHERE value = 0x31 ALLOW FILTERING")));
    assertEquals(
        Bytes.ofLong(2),
        run(client, "SELECT count(*) FROM shown").rows().get(0).columns().get(0).value());
    assertEquals(
        "[json]={\"key\": \"0x6b\", \"column1\": \"a\", \"value\": \"0x31\"}",
        show(run(client, "SELECT JSON * FROM shown LIMIT 1")));
    int id = prepare(client, "SELECT * FROM shown WHERE key IN (?, ?)").itemId();
    assertEquals(
        both,
        show(
            client.call(
                new ModernCall.ExecutePreparedCql3Query(
                    id, List.of(utf8("k"), utf8("key0")), ONE))));
  }

  /** As pycassa and Astyanax do, with every second page asked of {@code alternate}. */
  private Set<String> page(String name, ThriftClient alternate, Consumer<String> visitor) {
    Set<String> seen = new HashSet<>();
    String last = "";
    for (int pages = 0; pages < ROWS; pages++) {
      List<String> page =
          new SampleTable(pages % 2 == 0 ? client : alternate, name).keysFrom(last, PAGE_ROWS);
      for (String key : page.subList(pages == 0 ? 0 : Math.min(1, page.size()), page.size())) {
        seen.add(key);
        visitor.accept(key);
        last = key;
      }
      if (page.size() < PAGE_ROWS) {
        break;
      }
    }
    return seen;
  }

  private static Set<String> keys() {
    return IntStream.range(0, ROWS).mapToObj(i -> "key" + i).collect(Collectors.toSet());
  }
}
