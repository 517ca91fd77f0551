package org.thriftstore.server.takeover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.cli.Invocation;
import org.thriftstore.legacy.Answers;
import org.thriftstore.legacy.OldData;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.Server;
import org.thriftstore.store.mapdb.manifest.DataDirectories;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ServerProcess;

class TakeoverTest {
  private static final ColumnPath NOTE = new ColumnPath("Standard", null, Bytes.utf8("note"));
  private static final Bytes KEY = Bytes.utf8("written here");

  @TempDir Path directory;
  private final List<String> log = new ArrayList<>();

  @Test
  void writesSurviveAKillAndTheDeletionOfTheOldFiles() throws IOException {
    OldData old = OldData.unpack("2.1.22-killed", directory);
    Files.writeString(
        old.configuration(),
        Files.readString(old.configuration()).replace("sync: periodic", "sync: batch"));
    InetAddress loopback = InetAddress.getLoopbackAddress();
    InetSocketAddress address = new InetSocketAddress(loopback, ServerProcess.freePort(loopback));
    List<String> serve =
        OldServer.command(
            "serve",
            "--config",
            old.configuration(),
            "--port",
            address.getPort(),
            "--native-port",
            "off");
    try (ServerProcess process = ServerProcess.start(serve, directory, address);
        ThriftClient client = connect(address)) {
      Column column = new Column(NOTE.column(), Bytes.utf8("kept"), 1);
      client.call(
          new ModernCall.Insert(KEY, new ColumnParent("Standard"), column, ConsistencyLevel.ONE));
      process.kill();
    }
    assertTrue(Files.readString(directory.resolve("server.log")).contains(folder().toString()));
    delete(old.data());
    delete(old.commitLog());

    try (Server server = OldServer.serve(old, log);
        ThriftClient client = connect(server.thriftAddress())) {
      assertEquals(
          "kept",
          client
              .call(new ModernCall.Get(KEY, NOTE, ConsistencyLevel.ONE))
              .column()
              .value()
              .toUtf8());
      Answers.check(server.thriftAddress(), old.expected(), table -> !table.equals("Standard"));
    }
    assertFalse(Files.exists(old.data()));
  }

  @Test
  void aBackupIsRestoredToWhereTheSameConfigurationServesIt() throws IOException {
    OldData old = OldData.unpack("0.8.10-killed", directory);
    OldServer.serve(old, log).close();
    Path backups = directory.resolve("backups");
    assertEquals(
        "", Invocation.of("backup", "--config", old.configuration(), "--to", backups).err());
    delete(folder());
    assertEquals(
        "", Invocation.of("restore", "--config", old.configuration(), "--from", backups).err());

    log.clear();
    try (Server server = OldServer.serve(old, log)) {
      assertEquals(List.of("Cassandra's files have been taken over, into " + folder()), log);
      Answers.check(server.thriftAddress(), old.expected());
    }
  }

  @Test
  void filesThatCassandraHasChangedAreRefusedButCopiedOnesAreNot() throws IOException {
    OldData old = OldData.unpack("0.8.10-killed", directory);
    OldServer.serve(old, log).close();
    Path segment = fileOf(old.commitLog(), ".log");
    Files.setLastModifiedTime(segment, FileTime.fromMillis(0));
    OldServer.serve(old, log).close();

    flipAByte(segment);
    assertRefused(old, segment + " is new or different", "--data-dir " + folder());
    flipAByte(segment);
    Files.copy(
        old.data().resolve("Fixture/Wide-g-1-Data.db"),
        old.data().resolve("Fixture/Wide-g-9-Data.db"));
    assertRefused(old, "Wide-g-9-Data.db is new or different");

    try (Server server = OldServer.serveAdopted(folder(), old.clock())) {
      Answers.check(server.thriftAddress(), old.expected());
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProcessThatIsWritingTheLogIsRefused() throws IOException {
    OldData old = OldData.unpack("0.7.10-killed", directory);
    ProcessBuilder.Redirect toLog =
        ProcessBuilder.Redirect.appendTo(fileOf(old.commitLog(), ".log").toFile());
    Process writer = new ProcessBuilder("cat").redirectOutput(toLog).start();
    try {
      assertRefused(old, "still running on these files, as process " + writer.pid());
    } finally {
      writer.destroyForcibly();
    }
    assertFalse(Files.exists(folder()));
  }

  @Test
  void aDamagedFileStopsItUntilItIsExcludedByName() throws IOException {
    OldData old = OldData.unpack("2.2.19", directory);
    Path damaged = fileOf(old.folderOf("Wide"), "-Data.db");
    flipAByte(damaged);

    assertRefused(old, "Cannot read " + damaged, "--exclude " + damaged);
    assertFalse(DataDirectories.holdsStore(folder()));

    try (Server server = OldServer.serve(old, log, damaged.toString())) {
      Answers.check(server.thriftAddress(), old.expected(), table -> !table.equals("Wide"));
    }
  }

  @Test
  void aMissingComponentStopsItUntilItsTableIsExcluded() throws IOException {
    OldData old = OldData.unpack("1.2.19", directory);
    Path missing = fileOf(old.folderOf("Wide"), "-Data.db");
    Files.delete(missing);

    assertRefused(old, missing + ": it is missing");
    String typo =
        assertThrows(
                OperatorException.class,
                () -> OldServer.serve(old, log, "Fixture.Wide", "Fixture.wide"))
            .getMessage();
    assertTrue(typo.startsWith("--exclude Fixture.wide names no"), typo);

    try (Server server = OldServer.serve(old, log, "Fixture.Wide")) {
      assertNull(server.database().catalog().table("Fixture", "Wide"));
      Answers.check(server.thriftAddress(), old.expected(), table -> !table.equals("Wide"));
    }
  }

  @Test
  void aCustomComparatorIsRefusedByItsTablesName() throws IOException {
    OldData old = OldData.unpack("0.7.10", directory);
    try (Stream<Path> files = Files.list(old.data().resolve("system"))) {
      for (Path file : files.filter(it -> it.toString().matches(".*Schema-.*Data.db")).toList()) {
        String content = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(
            file, content.replace("TimeUUIDType", "AcmeSortType"), StandardCharsets.ISO_8859_1);
      }
    }

    assertRefused(old, "table Fixture.ByTime", "AcmeSortType", "--exclude Fixture.ByTime");

    try (Server server = OldServer.serve(old, log, "Fixture.ByTime")) {
      Answers.check(server.thriftAddress(), old.expected(), table -> !table.equals("ByTime"));
    }
  }

  @Test
  void anUnfinishedTakeoverIsNeverServedAsEmpty() throws IOException {
    OldData old = OldData.unpack("2.0.17", directory);
    flipAByte(fileOf(old.folderOf("Wide"), "-Data.db"));
    assertRefused(old, "Cannot read");
    delete(old.data());

    assertRefused(old, "was not finished, and Cassandra's files are gone");
  }

  @Test
  void aDiskThatIsTooSmallIsRefusedBeforeAnythingIsWritten() throws IOException {
    OldData old = OldData.unpack("0.6.13", directory);
    try (RandomAccessFile sparse =
        new RandomAccessFile(old.data().resolve("Fixture/Wide-1-Data.db").toFile(), "rw")) {
      sparse.setLength(Files.getFileStore(directory).getUsableSpace() + (1L << 30));
    }

    assertRefused(old, "free, and the data needs about");
    assertFalse(Files.exists(folder()));
  }

  @Test
  void anotherPartitionerIsRefused() throws IOException {
    OldData old = OldData.unpack("2.2.19", directory);
    Files.writeString(
        old.configuration(), Files.readString(old.configuration()).replace("Murmur3", "Random"));

    assertRefused(
        old, "The partitioners differ", "the configuration has org.apache.cassandra.dht.Random");
  }

  @Test
  void filesWithoutAnySchemaAreRefused() throws IOException {
    OldData old = OldData.unpack("1.1.12", directory);
    delete(old.data().resolve("system"));

    assertRefused(old, "There is no schema for the SSTables of Fixture.", "--schema");
  }

  @Test
  void theStoredSchemaOf07BeatsItsFile() throws IOException {
    OldData old = OldData.unpack("0.7.10", directory);
    Files.writeString(
        old.configuration(),
        """
        keyspaces:
          - name: Fixture
            replica_placement_strategy: org.apache.cassandra.locator.SimpleStrategy
            replication_factor: 1
            column_families:
              - {name: Wide, compare_with: UTF8Type}
              - {name: Users, compare_with: UTF8Type}
        """,
        StandardOpenOption.APPEND);

    try (Server server = OldServer.serve(old, log)) {
      Answers.check(server.thriftAddress(), old.expected());
    }
  }

  @Test
  void aStoreOfOurOwnBesideSstablesIsServedAsItWas() throws IOException {
    OldData old = OldData.unpack("0.6.13", directory);
    Path own = directory.resolve("own");
    Files.writeString(
        old.configuration(),
        Files.readString(old.configuration())
            .replace(
                "<DataFileDirectories>",
                "<DataFileDirectories><DataFileDirectory>" + own + "</DataFileDirectory>"));
    OldServer.serveAdopted(own, old.clock()).close();

    try (Server server = OldServer.serve(old, log)) {
      assertNotNull(server.database().catalog().table("Keyspace1", "Standard1"));
    }
    assertEquals(List.of(), log);
  }

  private Path folder() {
    return directory.resolve("data-thriftstore");
  }

  private void assertRefused(OldData old, String... phrases) {
    String message =
        assertThrows(OperatorException.class, () -> OldServer.serve(old, log).close()).getMessage();
    for (String phrase : phrases) {
      assertTrue(message.contains(phrase), message);
    }
  }

  private static ThriftClient connect(InetSocketAddress address) {
    ThriftClient client = ThriftClient.open(address);
    client.call(new ModernCall.SetKeyspace("Fixture"));
    return client;
  }

  private static Path fileOf(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(suffix))
          .sorted()
          .findFirst()
          .orElseThrow();
    }
  }

  private static void flipAByte(Path file) throws IOException {
    byte[] content = Files.readAllBytes(file);
    content[content.length / 2] ^= 1;
    Files.write(file, content);
  }

  private static void delete(Path folder) throws IOException {
    new Scratch(folder).close();
  }
}
