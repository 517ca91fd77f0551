package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.Answers;
import org.thriftstore.legacy.OldData;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.takeover.OldServer;
import org.thriftstore.tool.client.ThriftClient;

class AdoptCommandTest {
  @TempDir Path directory;

  @Test
  void checkSaysWhatWouldBeTakenOverAndWritesNothing() throws IOException {
    OldData old = unpack("2.1.22-killed");

    Invocation check = Invocation.of("check", "--config", old.configuration());

    assertEquals(0, check.status(), check.err());
    assertTrue(check.out().contains("Cassandra 2.1.22"), check.out());
    assertTrue(
        check.out().matches("(?s).*Fixture.Wide: [\\d.]+ KB in 1 SSTable.*MB of commit log.*"),
        check.out());
    assertFalse(Files.exists(old.directory().resolve("data-thriftstore")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.6.13-ordered", "0.8.10-killed"})
  void aNodesDirectoryNeedsNoOtherFlag(String name) throws IOException {
    OldData old = unpack(name);

    adopt("--from", old.directory());

    assertAnswers(old, table -> true);
  }

  @Test
  void theLogBesideADataDirectoryIsFound() throws IOException {
    OldData old = unpack("1.2.19-killed");

    adopt("--from", old.data());

    assertAnswers(old, table -> true);
  }

  @Test
  void twoCopiesOfANodeCountNothingTwice() throws IOException {
    OldData old = unpack("2.0.17-killed");

    adopt(
        "--from",
        old.directory(),
        "--from",
        OldData.unpack("2.0.17-killed", directory.resolve("twin")).directory());

    assertAnswers(old, table -> true);
  }

  @Test
  void aSnapshotAndItsBackupsCountNothingTwice() throws IOException {
    OldData old = unpack("1.2.19");
    Path table = old.folderOf("Counters");
    copy(table, "*-[12]-*", table.resolve("snapshots/friday"));
    copy(table, "*-[23]-*", table.resolve("backups"));

    adopt("--from", old.directory(), "--snapshot", "friday", "--backups");

    assertAnswers(old, "Counters"::equals);
  }

  @Test
  void aSnapshotThatIsNotThereIsRefusedWithThoseThatAre() throws IOException {
    assertRefused(
        "Choose among its snapshots with --snapshot: 1798702349585-ByTime",
        "--from",
        unpack("2.2.19").directory(),
        "--snapshot",
        "friday");
  }

  @Test
  void looseFilesTakeTheirSchemaFromACliScript() throws IOException {
    OldData old = unpack("1.0.12");
    Path loose =
        copy(old.data().resolve("Fixture"), "{Wide,Counters}-*", directory.resolve("loose"));
    Path script =
        Files.writeString(
            directory.resolve("schema.txt"),
            "create keyspace Fixture; use Fixture; create column family Wide with comparator = LongType;");

    assertRefused("There is no schema", "--from", loose);
    assertRefused("--exclude loose.Counters", "--from", loose, "--schema", script);
    adopt("--from", loose, "--schema", script, "--exclude", "loose.Counters");

    assertAnswers(old, "Wide"::equals);
  }

  @Test
  void namelessFilesTakeTheOneTableOfACqlScript() throws IOException {
    OldData old = unpack("3.11.19");
    Path loose = copy(old.folderOf("Wide"), "me-*", directory.resolve("loose"));
    Path script =
        Files.writeString(
            directory.resolve("schema.cql"),
            "\uFEFFCREATE TABLE \"Fixture\".\"Wide\" (key blob, column1 bigint, value blob,\r\n"
                + " PRIMARY KEY (key, column1)) WITH COMPACT STORAGE;");

    adopt("--from", loose, "--schema", script);

    assertAnswers(old, "Wide"::equals);
  }

  @Test
  void neitherOldFilesNorAStoreAreWrittenOver() throws IOException {
    OldData old = unpack("0.7.0");
    Invocation ontoOld =
        Invocation.of("adopt", "--from", old.directory(), "--data-dir", old.data());
    assertTrue(ontoOld.err().contains("holds Cassandra's files"), ontoOld.err());

    adopt("--from", old.directory());
    assertRefused("holds Thriftstore's data already", "--from", old.directory());
  }

  @Test
  void severalNodesUnderOneDirectoryAreRefused() throws IOException {
    OldData.unpack("1.1.12", directory.resolve("ring/node1"));
    OldData.unpack("1.1.12", directory.resolve("ring/node2"));

    assertRefused("a --from of its own", "--from", directory.resolve("ring"));
  }

  @Test
  void aRunningServerIsLoadedAndItsOtherTotalsAreNamed() throws IOException {
    OldData old = unpack("2.1.22-killed");
    try (TestServer target = TestServer.start("<Storage/>");
        ThriftClient client = target.connect()) {
      Invocation first =
          Invocation.of("adopt", "--from", old.directory(), "--to", target.hostAndPort());
      assertEquals(0, first.status(), first.err());
      client.call(new ModernCall.SetKeyspace("Fixture"));
      KeyRange all = KeyRange.keys(Bytes.EMPTY, Bytes.EMPTY, 1);
      ColumnParent counters = new ColumnParent("Counters");
      KeySlice row =
          client
              .call(
                  new ModernCall.GetRangeSlices(
                      counters, SlicePredicate.first(1), all, ConsistencyLevel.ONE))
              .get(0);
      client.call(
          new ModernCall.Add(
              row.key(),
              counters,
              new CounterColumn(row.columns().get(0).name(), 5),
              ConsistencyLevel.ONE));

      Invocation second =
          Invocation.of("adopt", "--from", old.directory(), "--to", target.hostAndPort());
      assertTrue(
          second.err().contains("Fixture.Counters: the target has counters with other totals"),
          second.err());
      Invocation third =
          Invocation.of(
              "adopt", "--from", old.directory(), "--to", target.hostAndPort(), "--set-counters");

      assertEquals(0, third.status(), third.err());
      Answers.checkInAnyOrder(target.address(), old.expected());
    }
  }

  @Test
  void aScriptStandsInForSystemTablesThatAreExcluded() throws IOException {
    OldData old = unpack("2.2.19-killed");
    Path script =
        Files.writeString(
            directory.resolve("schema.txt"),
            "create column family Wide with comparator = LongType;");
    String others =
        "ByTime,Composite,Counters,Expiring,Standard,Super,SuperCounters,Users,events"
            .replaceAll("\\w+", "Fixture.$0");

    adopt("--from", old.directory(), "--schema", script, "--exclude", "system," + others);

    assertAnswers(old, "Wide"::equals);
  }

  private OldData unpack(String name) throws IOException {
    return OldData.unpack(name, directory.resolve("node"));
  }

  private static Path copy(Path from, String glob, Path to) throws IOException {
    Files.createDirectories(to);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(from, glob)) {
      for (Path file : files) {
        Files.copy(file, to.resolve(file.getFileName()));
      }
    }
    return to;
  }

  private Invocation run(Object... flags) {
    return Invocation.of(
        Stream.concat(Stream.of("adopt", "--data-dir", directory.resolve("new")), Stream.of(flags))
            .toArray());
  }

  private void adopt(Object... flags) {
    Invocation adopt = run(flags);
    assertEquals(0, adopt.status(), adopt.err());
  }

  private void assertRefused(String phrase, Object... flags) {
    Invocation adopt = run(flags);
    assertEquals(1, adopt.status(), adopt.out());
    assertTrue(adopt.err().contains(phrase), adopt.err());
  }

  private void assertAnswers(OldData old, Predicate<String> tables) throws IOException {
    try (Server server = OldServer.serveAdopted(directory.resolve("new"), old.clock())) {
      Answers.check(server.thriftAddress(), old.expected(), tables);
    }
  }
}
