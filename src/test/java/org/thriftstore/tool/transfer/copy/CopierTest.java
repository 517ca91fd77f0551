package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.tool.transfer.Transfers.classic;
import static org.thriftstore.tool.transfer.Transfers.modern;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Transfers;

class CopierTest {
  private static final String LONGS = " with comparator = LongType";
  private static final String SUPERS =
      LONGS + " and column_type = Super and subcomparator = LongType";
  private static final String COUNTERS = " and default_validation_class = CounterColumnType";

  private static TestServer sourceServer;
  private static TestServer targetServer;
  private static ThriftEndpoint source;
  private static ThriftEndpoint target;

  @TempDir Path directory;
  private Transfers transfers;

  @BeforeAll
  static void start() {
    sourceServer = start("<Partitioner>RandomPartitioner</Partitioner>");
    targetServer =
        start(
            "<Partitioner>Murmur3Partitioner</Partitioner><MaxReplySizeInMB>1</MaxReplySizeInMB>");
    source = modern(sourceServer.hostAndPort());
    target = modern(targetServer.hostAndPort());
  }

  private static TestServer start(String settings) {
    return TestServer.start(
        "<Storage><CommitLogSync>periodic</CommitLogSync>" + settings + "</Storage>");
  }

  @AfterAll
  static void stop() {
    sourceServer.close();
    targetServer.close();
  }

  @BeforeEach
  void prepare() {
    transfers = new Transfers(directory);
  }

  /** Makes a keyspace with the family F, and selects it for the transfers. */
  private Loader create(ThriftEndpoint server, String keyspace, String attributes) {
    Scripts.run(
        server.address(),
        "create keyspace %s; use %1$s; create column family F%s".formatted(keyspace, attributes));
    transfers.only(keyspace);
    return new Loader(server, keyspace);
  }

  private static void assertSameRow(String keyspace, String key) {
    try (Loader from = new Loader(source, keyspace);
        Loader to = new Loader(target, keyspace)) {
      assertEquals(from.row("F", key), to.row("F", key));
    }
  }

  @Test
  void schemaIndexesAndCqlTablesArriveWithTheirData() throws IOException {
    Scripts.run(
        source.address(),
        Scripts.setup()
            + """
            CREATE INDEX ON notes (body);
            CREATE TABLE pairs (a int, b int, c text, PRIMARY KEY (a, b)) WITH COMPACT STORAGE;
            CREATE TABLE members (a int, b text, PRIMARY KEY (a, b));
            INSERT INTO pairs (a, b, c) VALUES (1, 2, 'c');
            INSERT INTO members (a, b) VALUES (1, 'b');
            """);
    transfers.only("Shop").copy(source, target, false);
    assertEquals("Copied 8 rows, 16 columns.", transfers.lastLine());
    String reads =
        """
        use Shop; show schema; get Users where age = 42; get Events[7]; list Addresses; list Hits;
        SELECT id, mood, tags, writetime(body) FROM notes WHERE body = 'C:\\';
        SELECT * FROM pairs; SELECT * FROM members;
        """;
    assertEquals(Scripts.run(source.address(), reads), Scripts.run(target.address(), reads));
    assertEquals("No differences in 8 rows, 16 columns.", transfers.verify(source, target));
    assertFalse(Files.exists(transfers.checkpoint()));
  }

  @Test
  void rowsOfEveryWidthArePaged() throws IOException {
    int columns = 0;
    try (Loader loader = create(source, "Widths", LONGS)) {
      for (int width = 1; width <= 260; width++) {
        loader.fill("F", "row" + width, width, Loader::plain);
        columns += width;
      }
      loader.fill("F", "wide", 12_000, Loader::plain);
    }
    transfers.copy(source, target, false);
    assertEquals(
        "Copied 261 rows, " + Report.count(columns + 12_000, "column") + ".", transfers.lastLine());
    assertSameRow("Widths", "wide");
    assertSameRow("Widths", "row128");
  }

  @Test
  void superColumnsLargerThanAPageOrAReplyArePaged() throws IOException {
    Bytes large = Bytes.wrap(new byte[100_000]);
    try (Loader loader = create(source, "Supers", SUPERS)) {
      loader.fill("F", "row", 900, i -> Loader.inSuper(i / 3, Loader.column(i)));
      for (int huge : List.of(0, 150, 151, 299)) {
        loader.fill(
            "F", "row", 45, i -> Loader.inSuper(huge, new Column(Bytes.ofLong(-1 - i), large, 1)));
      }
      loader.fill("F", "small", 2, i -> Loader.inSuper(i, Loader.column(i)));
    }
    transfers.copy(source, target, false);
    assertEquals("Copied 2 rows, 1,082 columns.", transfers.lastLine());
    // The target's replies hold 1 MB, which is less than one of these super columns.
    assertEquals("No differences in 2 rows, 1,082 columns.", transfers.verify(target, source));
  }

  @Test
  void aSecondRunBringsCountersToTheSourcesTotals() throws IOException {
    try (Loader loader = create(source, "Counts", SUPERS + COUNTERS)) {
      loader.fill("F", "row", 500, Loader::superCounter);
      transfers.copy(source, target, false);
      loader.fill("F", "row", 10, Loader::superCounter);
    }
    transfers.copy(source, target, false);
    assertSameRow("Counts", "row");
  }

  @Test
  void aResumedCopyGoesOnFromItsCheckpointAndCountsNothingTwice() throws IOException {
    try (Loader loader = create(source, "Resumed", LONGS + COUNTERS)) {
      loader.fill("F", "row", 8000, Loader::counter);
    }
    transfers.copy(source, target, false);
    Scripts.run(target.address(), "use Resumed; incr F[utf8(row)][7000] by 9");
    // As after a kill between a batch's write and the saving of its checkpoint.
    Files.writeString(
        transfers.checkpoint(),
        """
        {"copy": "%s to %s", "finished": [], "family": "Resumed.F",
         "position": {"key": "726f77", "name": "%s"}}
        """
            .formatted(source.address(), target.address(), Bytes.ofLong(6000).toHex()));
    transfers.copy(source, target, true);
    assertEquals("Resumed.F: 1 row, 2,000 columns, resumed", transfers.printed().get(0));
    assertSameRow("Resumed", "row");
  }

  @Test
  void aCopyThatFailsKeepsItsPlace() throws IOException {
    create(target, "Stopped", LONGS + " and default_validation_class = UTF8Type").close();
    try (Loader loader = create(source, "Stopped", LONGS)) {
      loader.fill("F", "row", 8000, Loader::plain);
      loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.fromHex("ff"), 9000));
      assertThrows(OperatorException.class, () -> transfers.copy(source, target, false));
      loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.utf8("text"), 9001));
    }
    transfers.copy(source, target, true);
    assertTrue(transfers.printed().get(0).matches(".* 1 row, [12],\\d+ columns, resumed"));
    assertSameRow("Stopped", "row");
  }

  @Test
  void aCheckpointIsNotTrustedForAFamilyThatTheTargetLacks() throws IOException {
    try (Loader loader = create(source, "Lost", LONGS)) {
      loader.fill("F", "row", 3, Loader::plain);
    }
    Files.writeString(
        transfers.checkpoint(),
        "{\"copy\": \"%s to %s\", \"finished\": [\"Lost.F\"]}"
            .formatted(source.address(), target.address()));
    transfers.copy(source, target, true);
    assertSameRow("Lost", "row");
  }

  @Test
  void aTtlBecomesItsRemainderWhereTheTimestampIsATime() throws IOException {
    Instant now = Instant.now();
    long then = now.getEpochSecond() - 1000;
    List<Long> timestamps =
        List.of(then, then * 1000, then * 1_000_000, then * 1_000_000_000, 5L, then - 9000);
    try (Loader loader = create(source, "Expiring", LONGS)) {
      loader.fill(
          "F",
          "row",
          timestamps.size(),
          i ->
              ColumnOrSuperColumn.of(
                  new Column(Bytes.ofLong(i), Bytes.EMPTY, timestamps.get(i), 3600)));
    }
    transfers.at(Clock.fixed(now, ZoneOffset.UTC)).copy(source, target, false);
    assertTrue(transfers.lastLine().startsWith("The remaining TTL of 2 columns could not"));
    try (Loader loader = new Loader(target, "Expiring")) {
      assertEquals(
          List.of(2600, 2600, 2600, 2600, 3600, 3600),
          loader.row("F", "row").stream().map(it -> it.column().ttl()).toList());
    }
    assertEquals("No differences in 1 row, 6 columns.", transfers.verify(source, target));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aColumnThatIsMovedAgainLosesItsAgeOnlyOnce(boolean throughFile) throws IOException {
    String keyspace = "Again" + throughFile;
    Instant start = Instant.now();
    long micros = (start.getEpochSecond() - 1000) * 1_000_000;
    List<Bytes> values = List.of(Bytes.utf8("small"), Bytes.wrap(new byte[20_000]));
    try (Loader loader = create(source, keyspace, SUPERS)) {
      loader.fill(
          "F",
          "row",
          2,
          i -> Loader.inSuper(i, new Column(Bytes.ofLong(i), values.get(i), micros, 3600)));
    }
    List<ThriftEndpoint> hops = List.of(source, target, source, target);
    for (int hop = 0; hop < 3; hop++) {
      ThriftEndpoint from = hops.get(hop);
      ThriftEndpoint to = hops.get(hop + 1);
      transfers.at(Clock.fixed(start.plusSeconds(500L * hop), ZoneOffset.UTC));
      if (throughFile) {
        transfers.importExport(to, transfers.export(from));
      } else {
        transfers.copy(from, to, false);
      }

      assertTrue(transfers.lastLine().endsWith(" 1 row, 2 columns."), transfers.lastLine());
      assertEquals("No differences in 1 row, 2 columns.", transfers.verify(from, to));
      try (Loader loader = new Loader(to, keyspace)) {
        for (int i = 0; i < values.size(); i++) {
          assertEquals(
              List.of(new Column(Bytes.ofLong(i), values.get(i), micros, 2600 - 500 * hop, 3600)),
              loader.row("F", "row").get(i).superColumn().columns());
        }
      }
      Scripts.run(from.address(), "drop keyspace " + keyspace);
    }
  }

  @Test
  void theTtlBeforeACopyIsKeptOnDiskAndOnlyWhereItMeansSomething() {
    Bytes large = Bytes.wrap(new byte[20_000]);
    try (TestServer server = start("")) {
      try (Loader loader = create(modern(server.hostAndPort()), "Kept", LONGS)) {
        loader.put("F", "row", new Column(Bytes.ofLong(1), large, 1L, 600, 900));
        loader.put("F", "row", new Column(Bytes.ofLong(2), large, 1L, 600, -1));
        loader.put("F", "row", new Column(Bytes.ofLong(3), large, 1L, null, 900));
      }

      server.restart();

      try (Loader loader = new Loader(modern(server.hostAndPort()), "Kept")) {
        assertEquals(
            Arrays.asList(900, null, null),
            loader.row("F", "row").stream().map(it -> it.column().ttlBeforeCopy()).toList());
      }
    }
  }

  @Test
  void aColumnOlderThanItsFamilysDefaultTtlIsGivenNone() throws IOException {
    try (Loader loader = create(source, "Defaulted", LONGS)) {
      loader.put("F", "row", Loader.column(1));
    }
    Scripts.run(
        source.address(), "use Defaulted; update column family F with default_time_to_live = 50");
    transfers.copy(source, target, false);
    try (Loader loader = new Loader(target, "Defaulted")) {
      loader.put("F", "row", Loader.column(2));
      assertNull(loader.row("F", "row").get(0).column().ttl());
      assertEquals(50, loader.row("F", "row").get(1).column().ttl());
    }
  }

  @Test
  void eitherSideMaySpeakTheClassicApi() throws IOException {
    try (Loader loader = create(source, "Classic", SUPERS)) {
      loader.fill("F", "row", 900, i -> Loader.inSuper(i / 3, Loader.column(i)));
      transfers.copy(classic(source.address()), target, false);
      assertSameRow("Classic", "row");
      loader.fill("F", "other", 5, i -> Loader.inSuper(i, Loader.column(i)));
      transfers.copy(source, classic(target.address()), false);
      assertSameRow("Classic", "other");
      assertEquals(
          "No differences in 2 rows, 905 columns.",
          transfers.verify(classic(source.address()), classic(target.address())));
      loader.fill(
          "F", "row", 1, i -> Loader.inSuper(1, new Column(Bytes.ofLong(1), Bytes.EMPTY, 1L, 99)));
    }
    assertRefused("a column with a TTL", classic(target.address()));
  }

  @Test
  void aFamilyThatTheTargetCannotHoldIsRefusedByName() {
    create(source, "Other", LONGS).close();
    assertRefused("Other.F cannot go to", classic(target.address()));
    create(target, "Other", " with comparator = UTF8Type").close();
    assertRefused("the comparator is LongType on the source and UTF8Type on the target", target);
    transfers.only("Other.G");
    assertRefused("has no keyspace or column family Other.G", target);
  }

  @Test
  void anExistingFamilyGainsTheSourcesIndexes() throws IOException {
    String metadata =
        " and column_metadata = [{column_name: 1, validation_class: UTF8Type, index_type: KEYS}]";
    create(target, "Indexed", LONGS).close();
    try (Loader loader = create(source, "Indexed", LONGS + metadata)) {
      loader.put("F", "a", Loader.column(1));
    }
    transfers.copy(source, target, false);
    assertEquals(
        List.of("RowKey: 61", "(name=1, value=value 1)"),
        Scripts.columns(target.address(), "use Indexed; get F where 1 = 'value 1'"));
  }

  @Test
  void verifyListsEveryKindOfDifference() throws IOException {
    String text =
        LONGS + " and key_validation_class = UTF8Type and default_validation_class = UTF8Type";
    try (Loader from = create(source, "Unequal", text)) {
      from.fill("F", "row", 3, Loader::plain);
      transfers.copy(source, target, false);
      from.put("F", "row", Loader.column(3));
    }
    try (Loader to = new Loader(target, "Unequal")) {
      to.put("F", "row", new Column(Bytes.ofLong(0), Bytes.utf8("z\n"), 1000));
      to.put("F", "row", new Column(Bytes.ofLong(1), Bytes.utf8("value 1"), 2000));
      to.put("F", "extra", Loader.column(1));
    }
    Scripts.run(source.address(), "use Unequal; create column family Absent");
    Scripts.run(target.address(), "use Unequal; create column family Extra");
    String verdict =
        assertThrows(OperatorException.class, () -> transfers.verify(source, target)).getMessage();
    assertTrue(verdict.startsWith("Found 6 differences"), verdict);
    assertEquals(
        List.of(
            "Unequal.Absent: missing on the target",
            "Unequal.F['row']['0']: (value=value 0, timestamp=1000) on the source,"
                + " but (value=z\\n, timestamp=1000) on the target",
            "Unequal.F['row']['1']: (value=value 1, timestamp=1001) on the source,"
                + " but (value=value 1, timestamp=2000) on the target",
            "Unequal.F['row']['3']: missing on the target",
            "Unequal.F['extra']['1']: only on the target",
            "Unequal.F: 1 row, 4 columns, 4 differences",
            "Unequal.Extra: only on the target"),
        transfers.printed());
  }

  private void assertRefused(String cause, ThriftEndpoint to) {
    String message =
        assertThrows(OperatorException.class, () -> transfers.copy(source, to, false)).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
