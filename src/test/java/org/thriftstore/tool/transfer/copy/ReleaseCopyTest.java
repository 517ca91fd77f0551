package org.thriftstore.tool.transfer.copy;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Store;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Loader;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.Transfers;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.ServerCount;

/** Copies from real releases, and checks the result by reads that share nothing with the copy's. */
@Tag("reference")
class ReleaseCopyTest {
  private static final ConsistencyLevel ONE = ConsistencyLevel.ONE;
  private static final int DAY_SECONDS = 86_400;

  @Nested
  class From12 extends FromRelease {
    From12() {
      super("1.2.19");
    }
  }

  @Nested
  class From22 extends FromLaterRelease {
    From22() {
      super("2.2.19");
    }
  }

  @Nested
  class From311 extends FromLaterRelease {
    From311() {
      super("3.11.19");
    }

    @Test
    void aCqlRowLargerThanAPageAndAUserTypeThatIsNotFrozenArrive() throws IOException {
      String elements = IntStream.range(0, 700).mapToObj(Integer::toString).collect(joining(", "));
      onSource(
          "Large",
          """
          CREATE TYPE pair (a int, b text);
          CREATE TABLE t (k int, c int, s int static, e set<int>, p pair, PRIMARY KEY (k, c));
          INSERT INTO t (k, c, s, e, p) VALUES (1, 1, 5, {%s}, {a: 1, b: 'b'});
          INSERT INTO t (k, c, e) VALUES (1, 2, {%1$s});
          """
              .formatted(elements));
      transfers.importExport(target, transfers.export(source));

      assertEquals("No differences in 1 row, 1,405 columns.", transfers.verify(source, target));
      assertSameOutput("SELECT * FROM \"Large\".t");
    }
  }

  abstract static class FromLaterRelease extends FromRelease {
    FromLaterRelease(String release) {
      super(release);
    }

    @Test
    void theCellsOfADroppedColumnEndNoRow() throws IOException {
      StringBuilder script =
          new StringBuilder("CREATE TABLE t (k int, c int, a int, b int, PRIMARY KEY (k, c));");
      for (int c = 0; c < 600; c++) {
        script.append("INSERT INTO t (k, c, a, b) VALUES (1, %d, 1, 2);".formatted(c));
        // These leave nothing behind, so whole pages are empty.
        script.append("UPDATE t SET a = 1 WHERE k = 2 AND c = %d;".formatted(c));
      }
      onSource(
          "Dropped", script + "UPDATE t SET b = 2 WHERE k = 2 AND c = 600; ALTER TABLE t DROP a");

      transfers.copy(source, target, false);
      assertTrue(
          Scripts.run(target.address(), "SELECT * FROM \"Dropped\".t").contains("(601 rows)"));
      assertEquals("No differences in 2 rows, 1,201 columns.", transfers.verify(source, target));
      transfers.export(source);
      assertEquals("Exported 2 rows, 1,201 columns.", transfers.lastLine());
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class FromRelease {
    private final String release;
    private ServerProcess process;
    private TestServer ours;
    ThriftEndpoint source;
    ThriftEndpoint target;
    Transfers transfers;

    FromRelease(String release) {
      this.release = release;
    }

    @BeforeAll
    void start(@TempDir Path directory) {
      ReferenceCassandra cassandra =
          new ReferenceCassandra(release, directory).jvmOption("-XX:TieredStopAtLevel=1");
      process = cassandra.start();
      source =
          Transfers.modern(HostAndPort.fromParts("127.0.0.1", cassandra.thriftAddress().getPort()));
      ours = TestServer.start("<Storage><CommitLogSync>periodic</CommitLogSync></Storage>");
      target = Transfers.modern(ours.hostAndPort());
    }

    @AfterAll
    void stop() {
      process.kill();
      ours.close();
    }

    @BeforeEach
    void prepare(@TempDir Path directory) {
      transfers = new Transfers(directory);
    }

    void onSource(String keyspace, String script) {
      Scripts.run(source.address(), "create keyspace %s; use %1$s; %s".formatted(keyspace, script));
      transfers.only(keyspace);
    }

    void assertSameOutput(String script) {
      assertEquals(Scripts.run(source.address(), script), Scripts.run(target.address(), script));
    }

    @Test
    void familiesAndCqlTablesArriveWithTheirSchema() throws IOException {
      Scripts.run(
          source.address(),
          """
          create keyspace Shop; use Shop;
          create column family Users with comparator = UTF8Type and key_validation_class = UTF8Type
            and column_metadata = [{column_name: age, validation_class: LongType, index_type: KEYS}];
          set Users[ann][age] = 42;
          CREATE TABLE pairs (a int, b int, c text, PRIMARY KEY (a, b)) WITH COMPACT STORAGE;
          CREATE TABLE keys (a int, b int, PRIMARY KEY (a, b)) WITH COMPACT STORAGE;
          CREATE TABLE members (a int, b text, PRIMARY KEY (a, b));
          CREATE TABLE hits (a int, b int, n counter, PRIMARY KEY (a, b));
          INSERT INTO pairs (a, b, c) VALUES (1, 2, 'c'); INSERT INTO keys (a, b) VALUES (1, 2);
          INSERT INTO members (a, b) VALUES (1, 'b'); UPDATE hits SET n = n + 3 WHERE a = 1 AND b = 2;
          """);
      transfers.only("Shop").copy(source, target, false);

      assertEquals("No differences in 5 rows, 5 columns.", transfers.verify(source, target));
      assertSameOutput(
          "use Shop; get Users where age = 42; SELECT * FROM pairs; SELECT * FROM keys; SELECT * FROM members; SELECT * FROM hits");
    }

    @Test
    void aSecondCopyKeepsWhatTheTargetHasBesidesUntilItIsMadeEqual() throws IOException {
      onSource(
          "Again",
          """
          create column family Hits with default_validation_class = CounterColumnType;
          create column family Rows; incr Hits[01][01] by 100; set Rows[01][01] = 01
          """);
      String reads = "use Again; get Hits[01]; get Rows[01]";
      transfers.copy(source, target, false);
      Scripts.run(target.address(), "use Again; incr Hits[01][01] by 900");
      Scripts.run(source.address(), "use Again; del Rows[01]");

      String refusal =
          assertThrows(OperatorException.class, () -> transfers.copy(source, target, false))
              .getMessage();
      assertTrue(refusal.matches("Again.Hits, Again.Rows: .*--make-equal.*--merge.*"), refusal);
      transfers.with(Surplus.ACCEPT).copy(source, target, false);
      assertEquals(
          List.of("(counter=01, value=1000)", "(name=01, value=01)"),
          Scripts.columns(target.address(), reads));

      transfers.with(Surplus.REMOVE).copy(source, target, false);
      assertSameOutput(reads);
    }

    @Test
    void aCopyThatResumesOnAnEmptiedTargetStartsAgain() throws IOException {
      String family = "create column family F with comparator = LongType";
      onSource("Emptied", family);
      Scripts.run(
          target.address(),
          "create keyspace Emptied; use Emptied; %s and default_validation_class = UTF8Type"
              .formatted(family));
      try (Loader loader = new Loader(source, "Emptied")) {
        loader.fill("F", "row", 8000, Loader::plain);
        loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.fromHex("ff"), 9000));
        assertThrows(OperatorException.class, () -> transfers.copy(source, target, false));
        loader.put("F", "row", new Column(Bytes.ofLong(7000), Bytes.utf8("text"), 9001));
      }
      assertEquals(
          PosixFilePermissions.fromString("rw-------"),
          Files.getPosixFilePermissions(transfers.checkpoint()));
      Scripts.run(target.address(), "use Emptied; truncate F");

      transfers.copy(source, target, true);

      assertEquals("Copied 1 row, 8,000 columns.", transfers.lastLine());
      assertSameOutput("use Emptied; count F[utf8(row)]");
    }

    @Test
    void theSourceIsAskedWhatIsLeftOfEachTtl() throws Exception {
      String using =
          " USING TTL %d AND TIMESTAMP %d;"
              .formatted(
                  30 * DAY_SECONDS,
                  (Instant.now().getEpochSecond() - 20 * DAY_SECONDS) * 1_000_000);
      StringBuilder script =
          new StringBuilder(
              """
              create column family plain with comparator = 'CompositeType(Int32Type, Int32Type)';
              CREATE TABLE flat (k int PRIMARY KEY, v int) WITH COMPACT STORAGE;
              CREATE TABLE t (k int, c int, v int, e set<int>, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
              """);
      script.append("INSERT INTO flat (k, v) VALUES (1, 1)").append(using);
      for (int i = 0; i < 200; i++) {
        script
            .append(
                "INSERT INTO plain (key, column1, column2, value) VALUES (0x01, %d, %d, 0x01)"
                    .formatted(i / 150, i))
            .append(using);
        script
            .append("INSERT INTO t (k, c, v, e) VALUES (1, %d, 1, {1})".formatted(i))
            .append(using);
      }
      onSource("Ttls", script.toString());
      String last = "SELECT ttl(v) FROM \"Ttls\".t WHERE k = 1 AND c = 199";
      while (number(source, last) > 30 * DAY_SECONDS - 2) {
        Thread.sleep(100);
      }

      transfers.copy(source, target, false);

      assertEquals("Copied 3 rows, 801 columns.", transfers.lastLine());
      for (String query :
          List.of(
              last,
              "SELECT ttl(v) FROM \"Ttls\".flat",
              "SELECT ttl(value) FROM \"Ttls\".plain LIMIT 1")) {
        assertEquals(number(source, query), number(target, query), 10);
      }
      assertEquals("No differences in 3 rows, 801 columns.", transfers.verify(source, target));
    }

    private static int number(ThriftEndpoint server, String query) {
      return Integer.parseInt(Scripts.run(server.address(), query).get(2).strip());
    }

    @Test
    void aRandomHistoryArrivesEqualAndEveryPlantedDifferenceIsFound() throws IOException {
      long seed = Long.getLong("seed", release.hashCode());
      transfers.only("History");
      try (RandomHistory history = new RandomHistory(source, release, "History", seed)) {
        history.play(300);
        history.dropAColumn();
        history.play(100);
        transfers.copy(source, target, false);
        assertEqualByOwnReads(history);

        history.play(150);
        history.dropAColumn();
        transfers.with(Surplus.REMOVE).copy(source, target, false);

        assertEqualByOwnReads(history);
        assertTrue(transfers.verify(source, target).startsWith("No differences"));
        assertServerCountsAll("F0");

        Set<String> planted = plantDifferences(history, new Random(seed));
        String verdict =
            assertThrows(OperatorException.class, () -> transfers.verify(source, target))
                .getMessage();
        assertTrue(verdict.startsWith("Found 100 differences"), verdict);
        assertEquals(
            planted,
            transfers.printed().stream()
                .filter(it -> it.contains("']: "))
                .map(it -> it.substring(0, it.indexOf("']: ")))
                .collect(Collectors.toSet()));

        transfers.copy(source, target, false);
        assertEqualByOwnReads(history);
      }
    }

    private void assertServerCountsAll(String family) {
      try (Remote remote = Transfers.open(source)) {
        Table table = new RemoteSchema(remote).table("History", family);
        assertEquals(read(source, family).size(), new ServerCount(remote, table).columns());
      }
    }

    private void assertEqualByOwnReads(RandomHistory history) {
      for (CfDef family : history.families) {
        assertEquals(
            List.of(),
            List.copyOf(
                Sets.symmetricDifference(read(source, family.name()), read(target, family.name()))),
            family.toString());
      }
      for (String table : history.cqlTables) {
        String query =
            "SELECT %s FROM \"History\".%s LIMIT 100000".formatted(history.columnsOf(table), table);
        assertSameOutput(query);
      }
    }

    /** A column or counter as one unlimited scan shows it. */
    private record Seen(
        Bytes key, Bytes parent, Bytes name, Bytes value, Long timestamp, boolean expires) {}

    private static Set<Seen> read(ThriftEndpoint server, String family) {
      Set<Seen> all = new LinkedHashSet<>();
      try (ThriftClient client = server.connect("History")) {
        for (KeySlice row :
            client.call(
                new ModernCall.GetRangeSlices(
                    new ColumnParent(family),
                    SlicePredicate.first(Integer.MAX_VALUE),
                    KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 1000),
                    ONE))) {
          for (ColumnOrSuperColumn item : row.columns()) {
            Bytes parent =
                item.column() == null && item.counterColumn() == null ? item.name() : null;
            List<Column> columns =
                item.superColumn() != null
                    ? item.superColumn().columns()
                    : Stream.ofNullable(item.column()).toList();
            columns.forEach(
                it ->
                    all.add(
                        new Seen(
                            row.key(),
                            parent,
                            it.name(),
                            it.value(),
                            it.timestamp(),
                            it.ttl() != null)));
            List<CounterColumn> counters =
                item.counterSuperColumn() != null
                    ? item.counterSuperColumn().columns()
                    : Stream.ofNullable(item.counterColumn()).toList();
            counters.forEach(
                it ->
                    all.add(
                        new Seen(
                            row.key(), parent, it.name(), Bytes.ofLong(it.value()), null, false)));
          }
        }
      }
      return all;
    }

    /** Changes 100 cells on the target, and returns how verify must start their lines. */
    private Set<String> plantDifferences(RandomHistory history, Random random) {
      Map<String, List<Seen>> cells = new TreeMap<>();
      history.families.forEach(
          it -> cells.put(it.name(), new ArrayList<>(read(target, it.name()))));
      history.cqlTables.forEach(it -> cells.put(it, new ArrayList<>(read(target, it))));
      Store store = ours.database().store();
      Set<String> planted = new HashSet<>();
      while (planted.size() < 100) {
        Table table =
            store
                .catalog()
                .table("History", Iterables.get(cells.keySet(), random.nextInt(cells.size())));
        List<Seen> untouched = cells.get(table.name());
        if (untouched.isEmpty()) {
          continue;
        }
        Seen seen = untouched.remove(random.nextInt(untouched.size()));
        Bytes name =
            seen.parent() == null ? seen.name() : Composites.of(seen.parent(), seen.name());
        Cell cell =
            store.slice(table, seen.key(), Slice.ofName(name), Consistency.ONE).toList().get(0);
        int kind = random.nextInt(4);
        Bytes key =
            kind == 0 && table.layout() != Layout.CQL
                ? Bytes.utf8("extra" + planted.size())
                : seen.key();
        Change change;
        if (kind == 1) {
          change = new Change.DeleteCell(name, cell.timestamp());
        } else if (table.isCounter()) {
          change = new Change.Increment(name, 1);
        } else if (kind == 2) {
          change =
              Change.Put.of(
                  cell.withValue(new BytesBuilder().add(cell.value()).addByte('x').build()));
        } else {
          change = new Change.Put(name, cell.value(), cell.timestamp() + 1, kind == 3 ? 500 : 0);
        }
        store.write(List.of(new RowMutation(table, key, List.of(change))), false, Consistency.ONE);
        planted.add(
            table.qualifiedName()
                + "['"
                + table.keyType().format(key)
                + "']['"
                + (seen.parent() == null
                    ? table.comparator().format(name)
                    : seen.parent().longAt(0) + "']['" + seen.name().longAt(0)));
      }
      return planted;
    }
  }
}
