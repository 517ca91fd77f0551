package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** Column families written over Thrift to a real 3.11, whose directory 5.0 then takes over. */
@Tag("cluster")
class RealUpgradeTest {
  private static final String KEYSPACE = "App";
  private static final CfDef DYNAMIC = table("Dynamic", "LongType(reversed=true)");
  private static final CfDef COUNTERS =
      table("Counters", "UTF8Type").with("default_validation_class", "CounterColumnType");
  private static final CfDef COMPOSITE =
      table("Composite", "CompositeType(UTF8Type, LongType(reversed=true), UTF8Type)")
          .with("key_validation_class", "CompositeType(LongType, LongType)");
  private static final CfDef NUMBERED =
      table("Numbered", "LongType")
          .with("column_metadata", List.of(new ColumnDef(Bytes.ofLong(1), "LongType")));
  private static final CfDef PEOPLE =
      table("People", "BytesType")
          .with(
              "column_metadata",
              List.of(new ColumnDef(utf8("town"), "UTF8Type", IndexType.KEYS, "by_town", null)));
  private static final CfDef SUPERS = table("Supers", "UTF8Type").with("column_type", "Super");

  private final Map<String, Map<Call<?>, Object>> answers = new LinkedHashMap<>();

  @Test
  @SuppressWarnings("try")
  void theApplicationGetsTheAnswersThatItGotBefore(@TempDir Path directory) {
    ReferenceCassandra old = new ReferenceCassandra("3.11.19", directory);
    try (ServerProcess running = old.start();
        ThriftClient client = ThriftClient.open(old.thriftAddress())) {
      load(client);
    }
    ReferenceCassandra upgraded = TestCluster.node(directory).setting("num_tokens", 1);
    Overrides overrides =
        new Overrides().cluster(List.of(TestCluster.hostOf(upgraded.nativeAddress())));
    try (ServerProcess running = upgraded.start();
        TestServer gateway = TestServer.start("<Storage/>", overrides, Clock.systemUTC());
        ThriftClient client = SampleTable.using(gateway.connect(), KEYSPACE)) {
      SampleTable people = new SampleTable(client, PEOPLE.name());
      List.of(DYNAMIC, COUNTERS, COMPOSITE).forEach(table -> check(client, table));
      assertRefused("super column family", () -> new SampleTable(client, SUPERS.name()).row("k"));
      assertEquals("town=Oslo", people.row("ann"));
      assertEquals(List.of("ann"), people.keysWith("town", "Oslo"));
      assertEquals(utf8("Rome"), people.get("bo", "town").value());
      assertRefused("DROP COMPACT STORAGE", () -> people.row("bo"));
      assertRefused("DROP COMPACT STORAGE", () -> people.get("cy", "pet"));
      assertRefused("DROP COMPACT STORAGE", () -> people.cas("cy", "town", "Bern"));

      for (CfDef table : List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED, PEOPLE)) {
        String drop = "ALTER TABLE " + CqlText.name(table.name()) + " DROP COMPACT STORAGE";
        client.call(
            new ModernCall.ExecuteCql3Query(utf8(drop), Compression.NONE, ConsistencyLevel.ONE));
      }
      List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED).forEach(table -> check(client, table));
      assertEquals("pet=cat town=Rome", people.row("bo"));
      people.put("cy", "town", "Rome", 2);
      assertEquals(List.of("bo", "cy"), people.keysWith("town", "Rome"));
    }
  }

  private void load(ThriftClient client) {
    List<CfDef> tables = List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED, PEOPLE, SUPERS);
    client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(KEYSPACE, 1, tables)));
    SampleTable people = new SampleTable(SampleTable.using(client, KEYSPACE), PEOPLE.name());
    people.put("ann", "town", "Oslo", 1);
    people.put("bo", "town", "Rome", 1);
    people.put("bo", "pet", "cat", 1);
    people.put("cy", "pet", "dog", 1);
    for (CfDef table : List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED)) {
      RandomCalls calls =
          new RandomCalls(1, new SampleTable(client, table.name()).definition(KEYSPACE), true);
      for (int i = 0; i < 60; i++) {
        client.call(calls.insertion());
      }
      Map<Call<?>, Object> recorded = new LinkedHashMap<>();
      for (int i = 0; i < 200; i++) {

        recorded.computeIfAbsent(calls.read(false), client::call);
      }
      answers.put(table.name(), recorded);
    }
  }

  private void check(ThriftClient client, CfDef table) {
    answers
        .get(table.name())
        .forEach((call, answer) -> assertEquals(answer, client.call(call), call::toString));
  }

  private static CfDef table(String name, String comparator) {
    return CfDef.of(KEYSPACE, name).with("comparator_type", comparator);
  }
}
