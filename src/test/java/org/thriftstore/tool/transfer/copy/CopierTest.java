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
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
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
  void aPlainCopyKeepsWhatTheTargetHasBesidesAndSaysSo() throws IOException {
    create(source, "Again", LONGS + COUNTERS).close();
    Scripts.run(
        source.address(),
        "use Again; incr F[01][1] by 100; create column family G; set G[01][01] = 01; set G[02][01] = 01");
    transfers.copy(source, target, false);
    transfers.copy(source, target, false);
    Scripts.run(target.address(), "use Again; incr F[01][1] by 900");
    Scripts.run(source.address(), "use Again; incr F[01][2] by 5; del G[02]; set G[03][01] = 03");
    String reads = "use Again; get F[01]; get G[02]; get G[03]";
    List<String> merged =
        List.of(
            "(counter=1, value=1000)",
            "(counter=2, value=5)",
            "(name=01, value=01)",
            "(name=01, value=03)");

    assertRefused("Again.F, Again.G: the target has rows, columns, totals", target);
    assertRefused("--make-equal to remove them and set the counters, or with --merge", target);
    assertEquals(merged, Scripts.columns(target.address(), reads));
    transfers.with(Surplus.ACCEPT).copy(source, target, false);
    assertEquals(merged, Scripts.columns(target.address(), reads));

    transfers.with(Surplus.REMOVE).copy(source, target, false);
    assertEquals(Scripts.run(source.address(), reads), Scripts.run(target.address(), reads));
    assertEquals("No differences in 3 rows, 4 columns.", transfers.verify(source, target));
  }

  @ParameterizedTest
  @CsvSource({"Deleted, del F[utf8(row)]", "Newer, set F[utf8(row)][1] = 00"})
  void whatANewerChangeOnTheTargetHidesIsReportedOrMadeEqual(String keyspace, String change)
      throws IOException {
    try (Loader loader = create(source, keyspace, LONGS)) {
      loader.fill("F", "row", 3, Loader::plain);
    }
    transfers.copy(source, target, false);
    Scripts.run(target.address(), "use " + keyspace + "; " + change);

    assertRefused(keyspace + ".F: the target has", target);
    transfers.with(Surplus.REMOVE).copy(source, target, false);
    assertSameRow(keyspace, "row");
  }

  @Test
  void makeEqualSetsSuperCounters() throws IOException {
    try (Loader loader = create(source, "Counts", SUPERS + COUNTERS)) {
      loader.fill("F", "row", 500, Loader::superCounter);
      transfers.copy(source, target, false);
      loader.fill("F", "row", 10, Loader::superCounter);
    }
    Scripts.run(source.address(), "use Counts; del F[utf8(row)][100]");

    transfers.with(Surplus.REMOVE).copy(source, target, false);
    assertSameRow("Counts", "row");
  }

  /** Leaves a checkpoint with E finished, and F stopped inside its one row. */
  private void stopACopy(String keyspace) throws IOException {
    create(target, keyspace, LONGS + " and default_validation_class = UTF8Type").close();
    try (Loader loader = create(source, keyspace, LONGS)) {
      Scripts.run(
          source.address(), "use " + keyspace + "; create column family E" + LONGS + COUNTERS);
      loader.fill("E", "row", 5, Loader::counter);
      loader.fill("F", "row", 8000, Loader::plain);
      loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.fromHex("ff"), 9000));
      assertThrows(OperatorException.class, () -> transfers.copy(source, target, false));
      loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.utf8("text"), 9001));
    }
  }

  @Test
  void aCopyThatFailsKeepsItsPlace() throws IOException {
    stopACopy("Stopped");
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(Files.getPosixFilePermissions(transfers.checkpoint())));

    transfers.copy(source, target, true);

    assertEquals("Stopped.E: copied before", transfers.printed().get(0));
    assertTrue(transfers.printed().get(1).matches(".* 1 row, [12],\\d+ columns, resumed"));
    assertSameRow("Stopped", "row");
  }

  @ParameterizedTest
  @CsvSource({
    "Emptied, truncate E; truncate F",
    "Dropped, drop column family E; drop column family F"
  })
  void aCheckpointIsNotTrustedForWhatTheTargetHasLost(String keyspace, String loss)
      throws IOException {
    stopACopy(keyspace);
    Scripts.run(target.address(), "use " + keyspace + "; " + loss);

    transfers.copy(source, target, true);

    assertEquals("Copied 2 rows, 8,005 columns.", transfers.lastLine());
    assertSameRow(keyspace, "row");
  }

  @Test
  void aColumnKeepsWhatIsLeftOfItsTtlWhateverItsTimestamp() throws IOException {
    long old = (Instant.now().getEpochSecond() - 3000) * 1_000_000;
    try (Loader loader = create(source, "Expiring", LONGS)) {
      loader.put("F", "row", new Column(Bytes.ofLong(1), Bytes.EMPTY, old, 3600));
    }
    transfers.copy(source, target, false);
    assertEquals("No differences in 1 row, 1 column.", transfers.verify(source, target));

    try (Loader loader = new Loader(target, "Expiring")) {
      assertTrue(loader.row("F", "row").get(0).column().ttl() > 3400);
      Scripts.run(target.address(), "use Expiring; truncate F");
      loader.put("F", "row", new Column(Bytes.ofLong(1), Bytes.EMPTY, old, 600, 3600));
    }
    assertThrows(OperatorException.class, () -> transfers.verify(source, target));
    assertTrue(transfers.printed().get(0).contains(", expires="), transfers.printed().get(0));
  }

  @Test
  void timestampsAreTakenForTheTimesOfWritesOnlyOnRequest() throws IOException {
    Instant now = Instant.now();
    long then = now.getEpochSecond() - 1000;
    List<Long> timestamps =
        List.of(then, then * 1000, then * 1_000_000, then * 1_000_000_000, 5L, then - 9000);
    try (Loader loader = create(source, "Guessed", LONGS)) {
      loader.fill(
          "F",
          "row",
          timestamps.size(),
          i ->
              ColumnOrSuperColumn.of(
                  new Column(Bytes.ofLong(i), Bytes.EMPTY, timestamps.get(i), 3600)));
    }
    // Through the classic API, a server cannot say what is left.
    transfers.at(Clock.fixed(now, ZoneOffset.UTC)).copy(classic(source.address()), target, false);
    assertTrue(transfers.lastLine().startsWith("The remaining TTL of 6 columns is not known"));
    try (Loader loader = new Loader(target, "Guessed")) {
      Supplier<List<Integer>> ttls =
          () -> loader.row("F", "row").stream().map(it -> it.column().ttl()).toList();
      assertEquals(Collections.nCopies(6, 3600), ttls.get());

      Scripts.run(target.address(), "use Guessed; truncate F");
      transfers.with(Expiry.Method.ASK_OR_GUESS).copy(classic(source.address()), target, false);
      assertEquals(List.of(2600, 2600, 2600, 2600, 3600, 3600), ttls.get());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aColumnThatIsMovedAgainKeepsItsExpiry(boolean throughFile) throws IOException {
    String keyspace = "Moved" + throughFile;
    long micros = (Instant.now().getEpochSecond() - 1000) * 1_000_000;
    try (Loader loader = create(source, keyspace, SUPERS)) {
      loader.fill(
          "F",
          "row",
          1,
          i -> Loader.inSuper(i, new Column(Bytes.ofLong(i), Bytes.EMPTY, micros, 2600, 3600)));
    }
    List<ThriftEndpoint> hops = List.of(source, target, source);
    for (int hop = 0; hop < 2; hop++) {
      ThriftEndpoint from = hops.get(hop);
      ThriftEndpoint to = hops.get(hop + 1);
      if (throughFile) {
        transfers.importExport(to, transfers.export(from));
      } else {
        transfers.copy(from, to, false);
      }
      assertEquals("No differences in 1 row, 1 column.", transfers.verify(from, to));
      try (Loader loader = new Loader(to, keyspace)) {
        Column moved = loader.row("F", "row").get(0).superColumn().columns().get(0);
        assertEquals(2600, moved.ttl(), 180);
        assertEquals(3600, moved.ttlBeforeCopy());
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
