package org.thriftstore.tool.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

class ShellTest {
  private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage/>");
    Scripts.run(server.hostAndPort(), Scripts.setup());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static List<String> run(String script) {
    List<String> lines = Scripts.run(server.hostAndPort(), "use Shop; " + script);
    return lines.subList(1, lines.size());
  }

  private static List<String> columns(String script) {
    return Scripts.columns(server.hostAndPort(), "use Shop; " + script);
  }

  private static KsDef keyspace(String name) {
    try (ThriftClient client = server.connect()) {
      return client.call(new ModernCall.DescribeKeyspace(name));
    }
  }

  private static CfDef table(String name) {
    return keyspace("Shop").cfDefs().stream()
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void attributesReachTheServer() {
    CfDef users = table("Users");
    assertEquals("People; one row each -- it's small", users.comment());
    assertEquals(3600, users.gcGraceSeconds());
    assertEquals(0.5, users.readRepairChance());
    assertEquals(Map.of("sstable_size_in_mb", "100"), users.compactionStrategyOptions());
    assertEquals(
        List.of(IndexType.KEYS, IndexType.KEYS),
        users.columnMetadata().stream().map(it -> it.indexType()).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Bare  | | NetworkTopologyStrategy | {datacenter1=1}
          Early | with replication_factor = 3 | SimpleStrategy | {replication_factor=3}
          Late  | with strategy_options = {replication_factor : 2} | SimpleStrategy | {replication_factor=2}
          Wide  | with strategy_options = [{DC1:2}, {'us-east':1}] and placement_strategy = NetworkTopologyStrategy | NetworkTopologyStrategy | {DC1=2, us-east=1}
          """)
  void replicationIsReadInTheFormOfEachRelease(
      String name, String attributes, String strategy, String options) {
    run("create keyspace " + name + " " + (attributes == null ? "" : attributes));
    assertEquals("org.apache.cassandra.locator." + strategy, keyspace(name).strategyClass());
    assertEquals(options, new TreeMap<>(keyspace(name).strategyOptions()).toString());
  }

  @Test
  void namesAndValuesArePrintedByTheirTypes() {
    assertEquals(
        List.of(
            "(name=age, value=25, ttl=86400)",
            "(name=motto, value=one line)",
            "(name=state, value=UT)",
            "(name=click:2, value=7365636f6e64)",
            "(super_column=home,",
            "(name=city, value=Zürich))",
            "(counter=total, value=4)",
            "(name=click:1, value=first)"),
        columns(
            "get users[bob]; get Events[7] limit 1; get Addresses[ann]; get Hits[home][total];"
                + " get Events[long(7)]['click:1'] as utf8"));
  }

  @Test
  void anIndexAnswersGetWhere() {
    assertEquals(
        List.of("RowKey: ann", "(name=age, value=42)", "(name=state, value=UT)"),
        columns("get Users where state = UT and age >= long(30)"));
  }

  @Test
  void listTakesARangeAndLimits() {
    assertEquals(
        List.of("RowKey: ann", "(name=state, value=UT)"),
        columns("list Users[ann:ann] limit 5 columns 1 reversed"));
  }

  @Test
  void delCountAndTruncateReachEachLevel() {
    List<String> printed =
        run(
            """
            create column family Levels with column_type = super and comparator = AsciiType
              and subcomparator = LongType;
            set Levels[01][a][1] = 00; set Levels[01][a][2] = 00; set Levels[01][b][1] = 00;
            set Levels[02][a][1] = 00;
            count Levels[01][a]; del Levels[01][a][2]; count Levels[01][a];
            count Levels[01]; del Levels[01][b]; count Levels[01]; del Levels[01]; count Levels[01];
            count Levels[02]; truncate Levels; count Levels[02];
            incr Hits[other][n]; del Hits[other][n]; count Hits[other];
            """);
    assertEquals(
        List.of(2, 1, 2, 1, 0, 1, 0, 0).stream().map(count -> count + " cells").toList(),
        printed.stream().filter(line -> line.endsWith(" cells")).toList());
  }

  @Test
  void untypedBytesAreHexadecimalUntilAssumedOrPlainlyText() {
    run("create column family Raw; set Raw[jsmith][first] = 'John'; set Raw[jsmith][age] = 42");
    assertEquals(
        List.of("(name=616765, value=3432)", "(name=age, value=42)"),
        columns(
            "get Raw[6a736d697468] limit 1; assume Raw keys as utf8;"
                + " assume Raw comparator as AsciiType; assume Raw validator as ascii;"
                + " get Raw[jsmith][age]"));
  }

  @Test
  void newTimeUuidsAscendAndTellTheTime() {
    List<String> printed =
        columns(
            "create column family Log with comparator = TimeUUIDType;"
                + " set Log[01][timeuuid()] = 01; set Log[01][timeuuid()] = 02; get Log[01]");
    assertTrue(printed.get(0).endsWith("=01)") && printed.get(1).endsWith("=02)"));
    long millis = UUID.fromString(printed.get(0).substring(6, 42)).timestamp() / 10_000;
    assertTrue(Math.abs(millis - 12_219_292_800_000L - System.currentTimeMillis()) < 600_000);
  }

  @Test
  void controlCharactersAreEscaped() {
    assertEquals(
        List.of("(name=a\\nb, value=\\u001b[2J\\u202e)"),
        columns("set Users[eve]['a\\nb'] = '\\u001b[2J\\u202e'; get Users[eve]"));
  }

  @Test
  void updateKeepsWhatItDoesNotName() {
    run(
        "create column family Kept with comparator = UTF8Type and comment = kept and"
            + " column_metadata = [{column_name: a, validation_class: LongType, index_type: KEYS}];"
            + " update column family Kept with gc_grace = 5; drop index on Kept.'a'");
    CfDef kept = table("Kept");
    assertEquals(List.of("kept", 5), List.of(kept.comment(), kept.gcGraceSeconds()));
    assertEquals(null, kept.columnMetadata().get(0).indexType());
  }

  @Test
  void nullEmptiesOptionsAndMetadata() {
    run(
        "create column family Plain with compression_options = {sstable_compression: DeflateCompressor}"
            + " and column_metadata = [{column_name: 01, validation_class: LongType}];"
            + " update column family Plain with compression_options=null and column_metadata = NULL");

    assertEquals(Map.of(), table("Plain").compressionOptions());
    assertEquals(List.of(), table("Plain").columnMetadata());
  }

  @Test
  void cqlRowsArePrintedAsATable() {
    assertEquals(
        List.of(
            " id | mood | body | tags",
            "----+------+------+----------------",
            " 1  | calm | C:\\  | {'a', 'it''s'}",
            "",
            "(1 row)"),
        run("SELECT id, mood, body, tags FROM notes"));
  }

  @Test
  void showSchemaPrintsAScriptThatMakesTheSameSchema() {
    List<String> schema = run("show schema");
    try (TestServer other = TestServer.start("<Storage/>")) {
      Scripts.run(other.hostAndPort(), String.join("\n", schema));
      assertEquals(schema, Scripts.run(other.hostAndPort(), "show schema Shop"));
    }
  }

  @Test
  void describeShowsKeyspacesFamiliesAndTheCluster() {
    assertTrue(run("describe").contains("    ColumnFamily: Addresses (Super)"));
    assertTrue(run("describe users").contains("          Index Name: by_age"));
    assertTrue(run("show keyspaces").contains("Keyspace: Shop:"));
    assertEquals("Cluster Information:", run("describe cluster").get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          list Users;~~get Nope[a]; | 3: Column family 'Nope' not found in keyspace Shop
          create column family A~ with comparator = UTF8Type~ and colour = red | 3: A column family has no attribute 'colour'
          create column family A with comparator = ‘UTF8Type’ | 1: Expected a value for comparator, but found the curly quote
          create column family Users | 1: Cannot add already existing column family
          list Users~list Users; | 2: Expected ';', but found 'list'
          ~set Users[a][age] = old | 2: 'old' is not a value of LongType
          set Users[a][b][c] = d | 1: Users has no super columns
          set Addresses[a][b] = c | 1: Name a column: Addresses[KEY][SUPER][COLUMN]
          set Users[a][b] = md5(c) | 1: There is no function md5()
          set Events[1]['a:1'] = 42; set Events[1]['a:2'] = text | 1: Cannot parse 'text' as hex bytes
          ~set Users[a][b] =~ 'open;~quit; | 3: A quote is never closed
          set Events[1]['a:1'] = 0x42 | 1: Cannot parse '0x42' as hex bytes
          set trace probability 0 | 1: Tracing is not supported
          drop keyspace Nope | 1: Keyspace 'Nope' not found
          ~SELECT * FROM nope | 2: unconfigured columnfamily nope
          """)
  void aFailureNamesItsLineAndCause(String script, String expected) {
    String message =
        assertThrows(OperatorException.class, () -> run(script.replace('~', '\n'))).getMessage();
    assertTrue(message.startsWith("script, line " + expected), message);
  }

  @Test
  void aStatementWithAFaultAtItsEndChangesNothing() {
    assertThrows(OperatorException.class, () -> run("del Users[ann] [state] oops"));
    assertEquals(List.of("2 cells"), run("count Users[ann]; quit; del Users[ann]"));
  }

  @Test
  void aSetupScriptStaysOnItsServerAndMayStartWithADrop() {
    Shell.setUp(
        server.hostAndPort(),
        ClientOptions.DEFAULT,
        Clock.systemUTC(),
        "setup",
        "connect 127.0.0.1/1; drop keyspace Fresh; create keyspace Fresh; use Fresh;"
            + " drop column family A; create column family A;");
    assertFalse(keyspace("Fresh").cfDefs().isEmpty());
  }
}
