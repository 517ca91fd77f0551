package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;
import static org.thriftstore.store.cluster.SampleTable.prepare;
import static org.thriftstore.store.cluster.SampleTable.run;
import static org.thriftstore.store.cluster.SampleTable.show;

import com.datastax.oss.driver.api.core.CqlSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.ClusterCheck;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.driver.DriverSessions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** Column families written over Thrift to a real 3.11, whose directory 5.0 then takes over. */
@Tag("cluster")
@Timeout(600)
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

  private static final CfDef SINGLE = table("Single", "CompositeType(UTF8Type)");
  private static final CfDef SINGLE_IN_FILE = table("SingleInFile", "CompositeType(UTF8Type)");
  private static final String XML =
      """
      <Storage><Keyspaces><Keyspace Name="App">
        <ColumnFamily Name="SingleInFile" CompareWith="CompositeType(UTF8Type)"/>
      </Keyspace></Keyspaces></Storage>
      """;

  private final Map<String, Map<Call<?>, Object>> answers = new LinkedHashMap<>();

  @Test
  @SuppressWarnings("try")
  void theApplicationGetsTheAnswersThatItGotBefore(@TempDir Path directory) throws IOException {
    Files.createDirectories(directory.resolve("conf"));
    Files.writeString(directory.resolve("conf/cassandra-rackdc.properties"), "dc=east\nrack=r1\n");
    String snitch = "GossipingPropertyFileSnitch";
    ReferenceCassandra old =
        new ReferenceCassandra("3.11.19", directory).setting("endpoint_snitch", snitch);
    try (ServerProcess running = old.start();
        ThriftClient client = ThriftClient.open(old.thriftAddress())) {
      load(client);
      checkTheWarnings(overridesFor(old));
      checkAGatewayBeforeTheUpgrade(overridesFor(old));
    }
    ReferenceCassandra upgraded =
        TestCluster.node(directory).setting("num_tokens", 1).setting("endpoint_snitch", snitch);
    try (ServerProcess running = upgraded.start();
        TestServer gateway = TestServer.start(XML, overridesFor(upgraded), Clock.systemUTC());
        ThriftClient client = SampleTable.using(gateway.connect(), KEYSPACE)) {
      SampleTable people = new SampleTable(client, PEOPLE.name());
      List.of(DYNAMIC, COUNTERS, COMPOSITE, SINGLE).forEach(table -> check(client, table));
      assertRefused("super column family", () -> new SampleTable(client, SUPERS.name()).row("k"));
      assertEquals("town=Oslo", people.row("ann"));
      assertEquals(List.of("ann"), people.keysWith("town", "Oslo"));
      assertEquals(utf8("Rome"), people.get("bo", "town").value());
      assertRefused("DROP COMPACT STORAGE", () -> people.row("bo"));
      assertRefused("DROP COMPACT STORAGE", () -> people.get("cy", "pet"));
      assertRefused("DROP COMPACT STORAGE", () -> people.cas("cy", "town", "Bern"));

      try (CqlSession direct = DriverSessions.open(ClusterOptions.of(upgraded.nativeAddress()))) {
        direct.execute("ALTER TABLE \"App\".\"SingleInFile\" DROP COMPACT STORAGE");
      }
      for (CfDef table : List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED, PEOPLE, SINGLE)) {
        run(client, "ALTER TABLE " + CqlText.name(table.name()) + " DROP COMPACT STORAGE");
      }
      recordedTables().forEach(table -> check(client, table));
      assertEquals("pet=cat town=Rome", people.row("bo"));
      people.put("cy", "town", "Rome", 2);
      assertEquals(List.of("bo", "cy"), people.keysWith("town", "Rome"));
    }
  }

  private static void checkTheWarnings(Overrides overrides) {
    Configuration configuration = ConfigurationFile.sample().read(overrides);
    String report =
        String.join(
            "\n", ClusterCheck.report((Engine.Cluster) configuration.engine(), configuration));
    for (String line :
        List.of(
            "serve 7 of the cluster's 8 tables",
            "App.Supers .* super column family.* before you leave 3.11",
            "App.People .* undeclared columns",
            "App.Single .* 'thriftstore:comparator=CompositeType\\(UTF8Type\\)'")) {
      assertTrue(Pattern.compile(line).matcher(report).find(), report);
    }
  }

  private void checkAGatewayBeforeTheUpgrade(Overrides overrides) {
    try (TestServer gateway = TestServer.start("<Storage/>", overrides, Clock.systemUTC());
        ThriftClient client = SampleTable.using(gateway.connect(), KEYSPACE)) {
      assertEquals(
          "east",
          client
              .call(new ModernCall.DescribeRing(KEYSPACE))
              .get(0)
              .endpointDetails()
              .get(0)
              .datacenter());
      assertEquals("data_center=east", show(run(client, "SELECT data_center FROM system.local")));

      run(client, "CREATE TABLE notes (k text PRIMARY KEY, m text, z text)");
      run(client, "INSERT INTO notes (k, m, z) VALUES ('k', '1', '2')");
      int id = prepare(client, "SELECT * FROM notes WHERE k = ?").itemId();
      Call<CqlResult> select =
          new ModernCall.ExecutePreparedCql3Query(id, List.of(utf8("k")), ConsistencyLevel.ONE);
      assertEquals("k=k m=1 z=2", show(client.call(select)));
      run(client, "ALTER TABLE notes ADD a text");
      assertEquals("k=k a=null m=1 z=2", show(client.call(select)));

      client.call(new ModernCall.SystemAddColumnFamily(table("Own", "UTF8Type")));
      SampleTable own = new SampleTable(client, "Own");
      String key = "k".repeat(20_000);
      own.putAll(
          key,
          IntStream.range(0, 1000).mapToObj(i -> new Column(utf8("c" + i), Bytes.EMPTY, 1L, 600)));
      assertEquals(600, own.get(key, "c999").ttl());
      own.remove(key, null, Long.MAX_VALUE / 2);
      assertEquals(List.of(key), own.keysFrom("", 10));
      assertEquals("", show(run(client, "SELECT * FROM \"Own\"")));
      assertTrue(own.cas(key, "a", "1"));
      assertEquals("a=1", own.row(key));
    }
  }

  private static Overrides overridesFor(ReferenceCassandra node) {
    return new Overrides().cluster(List.of(TestCluster.hostOf(node.nativeAddress())));
  }

  private static List<CfDef> recordedTables() {
    return List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED, SINGLE, SINGLE_IN_FILE);
  }

  private void load(ThriftClient client) {
    List<CfDef> tables =
        List.of(DYNAMIC, COUNTERS, COMPOSITE, NUMBERED, PEOPLE, SUPERS, SINGLE, SINGLE_IN_FILE);
    client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(KEYSPACE, 1, tables)));
    SampleTable people = new SampleTable(SampleTable.using(client, KEYSPACE), PEOPLE.name());
    people.put("ann", "town", "Oslo", 1);
    people.put("bo", "town", "Rome", 1);
    people.put("bo", "pet", "cat", 1);
    people.put("cy", "pet", "dog", 1);
    for (CfDef table : recordedTables()) {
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
