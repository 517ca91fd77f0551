package org.thriftstore.tool.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftEndpoint;

class SuiteKeyspaceTest {
  private static final String DECLARED = "Declared";
  private static TestServer server;
  private static ThriftEndpoint bothApis;
  private static ThriftEndpoint classicOnly;

  @BeforeAll
  static void start() {
    String extended =
        ConformanceSuite.keyspaceDefinition("Extended")
            .replace("</Keyspace>", "<ColumnFamily Name='Orders'/></Keyspace>");
    String altered =
        ConformanceSuite.keyspaceDefinition("Altered").replace("AsciiType", "BytesType");
    server =
        TestServer.start(
            "<Storage><Keyspaces>"
                + ConformanceSuite.keyspaceDefinition(DECLARED)
                + extended
                + altered
                + "<Keyspace Name='Shop'><ColumnFamily Name='Text'/></Keyspace></Keyspaces></Storage>");
    bothApis = ThriftEndpoint.detect(server.hostAndPort(), ClientOptions.DEFAULT);
    classicOnly =
        new ThriftEndpoint(
            server.hostAndPort(), ClientOptions.DEFAULT, Set.of(Generation.CLASSIC), false);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static void assertPasses(ThriftEndpoint endpoint, String keyspace, String groups) {
    try (ConformanceSuite suite = new ConformanceSuite(endpoint, keyspace)) {
      List<Outcome> outcomes =
          ConformanceSuite.behavioursOf(endpoint).stream()
              .filter(behaviour -> behaviour.group().matches(groups))
              .map(suite::check)
              .toList();
      assertFalse(outcomes.isEmpty());
      assertEquals(
          List.of(),
          outcomes.stream().filter(outcome -> outcome.status() != Outcome.Status.PASSED).toList());
    }
  }

  @Test
  void aRunDropsTheKeyspaceThatItMade() {
    Catalog before = server.database().catalog();
    assertPasses(bothApis, "Made", "modern.counters");
    assertEquals(before, server.database().catalog());
  }

  @Test
  void aDeclaredKeyspaceIsKeptWithoutTheTablesOfTheRun() {
    Catalog before = server.database().catalog();
    assertPasses(bothApis, DECLARED, "(modern|cql).schema");
    assertEquals(before, server.database().catalog());
  }

  @Test
  void aClassicServerCanBeCheckedAgainAndAgain() {
    assertPasses(classicOnly, DECLARED, ".*");
    assertPasses(classicOnly, DECLARED, ".*");
  }

  @Test
  void whatAKilledRunLeftIsUsedAndNeverDropped() {
    try (SuiteKeyspace killed = SuiteKeyspace.claim(bothApis, "Left");
        Probe probe = new Probe(bothApis, Generation.MODERN, killed)) {
      SuiteTable leftover = probe.newTable(Types.UTF8, Map.of());
      assertPasses(bothApis, "Left", "modern.counters");
      assertNotNull(server.database().catalog().table("Left", leftover.name()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Shop", "Extended", "Altered", "system"})
  void aKeyspaceWithAnotherDefinitionIsLeftAlone(String name) {
    Catalog before = server.database().catalog();
    for (ThriftEndpoint endpoint : List.of(bothApis, classicOnly)) {
      OperatorException refusal =
          assertThrows(OperatorException.class, () -> new ConformanceSuite(endpoint, name));
      assertTrue(refusal.getMessage().contains("was left alone"), refusal.getMessage());
    }
    assertEquals(before, server.database().catalog());
  }

  @Test
  void aClassicServerWithoutTheKeyspaceIsToldHowToGetIt() {
    OperatorException refusal =
        assertThrows(OperatorException.class, () -> new ConformanceSuite(classicOnly, "Absent"));
    assertTrue(refusal.getMessage().contains("--print-keyspace"), refusal.getMessage());
  }
}
