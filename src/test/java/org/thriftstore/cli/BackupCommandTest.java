package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cli.MainTest.assertOneLine;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.ChildServer;
import org.thriftstore.server.Notes;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.tool.client.ThriftClient;

class BackupCommandTest {
  private static final String XML = Notes.xml("<CommitLogSync>periodic</CommitLogSync>");

  @TempDir Path directory;
  private Path data;
  private Path backups;

  @BeforeEach
  void choosePlaces() {
    data = directory.resolve("data");
    backups = directory.resolve("backups");
  }

  @Test
  void twoBackupsUnderWritesRestoreWithEveryEarlierWriteAndTheSecondCopiesOnlyWhatIsNew()
      throws Exception {
    AtomicInteger acknowledged = new AtomicInteger();
    AtomicBoolean writing = new AtomicBoolean(true);
    int[] before = new int[2];
    try (TestServer server = TestServer.start(directory, XML, new Overrides())) {
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(
              () -> {
                try (ThriftClient client = server.connect()) {
                  for (int i = 0; writing.get() && i < 50_000; acknowledged.set(++i)) {
                    Notes.write(client, "k" + i, "text " + i);
                  }
                }
              },
              task -> new Thread(task).start());
      try {
        Eventually.holds("more is written", () -> acknowledged.get() > 500);
        before[0] = acknowledged.get();
        backUp();
        Map<Path, FileTime> first = copies();
        Eventually.holds("more is written", () -> acknowledged.get() > before[0] + 100);
        before[1] = acknowledged.get();
        backUp();
        assertTrue(copies().entrySet().containsAll(first.entrySet()));
      } finally {
        writing.set(false);
        writer.join();
      }
      succeed("compact", "--data-dir", data);
      backUp();
      assertTrue(backUp().contains("Copied: 1 files"), "only the manifest is new");
      Eventually.holds(
          "the lent snapshots are gone",
          () -> succeed("snapshot", "list", "--data-dir", data).isEmpty());
    }
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);

    List<String> states = states();
    for (int state = 0; state < 2; state++) {
      Path restored = directory.resolve("restored" + state);
      succeed("restore", states.get(state), "--from", backups, "--data-dir", restored);
      assertHolds(restored, before[state]);
    }
    succeed("backup", "prune", "--keep", "1", "--to", backups);
    assertEquals(states.subList(3, 4), states());
    succeed("restore", "--from", backups, "--data-dir", data);
    assertHolds(data, acknowledged.get());
  }

  @Test
  void aKilledServerIsCopiedWithItsLogAndLeftAsItWas() throws IOException {
    try (ChildServer server = ChildServer.start(directory, XML)) {
      try (ThriftClient client = server.connect()) {
        IntStream.range(0, 20).forEach(i -> Notes.write(client, "k" + i, "text " + i));
      }
      server.kill();
    }
    assertOneLine(1, "No server is running", "status", "--data-dir", data);
    byte[] manifest = Files.readAllBytes(data.resolve("thriftstore.manifest"));
    backUp();
    assertArrayEquals(manifest, Files.readAllBytes(data.resolve("thriftstore.manifest")));
    Path restored = directory.resolve("restored");
    succeed("restore", "--from", backups, "--data-dir", restored);
    assertHolds(restored, 20);

    Files.move(data.resolve("commitlog"), directory.resolve("elsewhere"));
    assertOneLine(1, "commit log", "backup", "--data-dir", data, "--to", backups);
  }

  @Test
  void aFlippedByteInAnyFileIsNamedAndNeverServedAndTheNextBackupMendsIt() throws IOException {
    writeAndStop(20);
    backUp();
    List<Path> files = new ArrayList<>(copies().keySet());
    files.add(backups.resolve("states").resolve(states().get(0)));
    Path restored = directory.resolve("restored");
    for (Path file : files) {
      flip(file);
      Invocation verified = Invocation.of("backup", "verify", "--to", backups);
      assertEquals(1, verified.status());
      assertTrue(verified.out().contains(file.toString()), verified.out());
      assertOneLine(1, file.toString(), "restore", "--from", backups, "--data-dir", restored);
      assertOneLine(1, "Nothing was pruned", "backup", "prune", "--keep", "1", "--to", backups);
      flip(file);
    }
    assertTrue(
        assertThrows(OperatorException.class, () -> SnapshotCommandTest.serve(restored))
            .getMessage()
            .contains("did not finish"));

    for (Path file : copies().keySet()) {
      flip(file);
    }
    assertTrue(backUp().contains("is damaged"));
    succeed("backup", "verify", "--to", backups);
    succeed("restore", "--from", backups, "--data-dir", restored);
    assertHolds(restored, 20);
  }

  @Test
  void damageInTheDataIsNotCopied() throws IOException {
    writeAndStop(20);
    try (Stream<Path> files = Files.list(data)) {
      flip(files.filter(file -> file.toString().endsWith(".data")).findFirst().orElseThrow());
    }
    assertOneLine(1, ".data is damaged", "backup", "--data-dir", data, "--to", backups);
    assertEquals(List.of(), states());
  }

  @Test
  void whatAKilledBackupLeavesHarmsNothing() throws IOException {
    writeAndStop(20);
    backUp();
    Set<Path> whole = copies().keySet();
    for (String leftover :
        List.of("files/.partial", "states/.partial", "files/" + "0".repeat(64))) {
      Files.writeString(backups.resolve(leftover), "half");
    }
    succeed("backup", "verify", "--to", backups);
    backUp();
    succeed("backup", "prune", "--keep", "5", "--to", backups);
    assertEquals(2, states().size());
    assertEquals(whole, copies().keySet());
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    writeAndStop(1);
    backUp();
    assertOneLine(1, "overwrites nothing", "restore", "--from", backups, "--data-dir", data);
    assertOneLine(1, "holds other files", "backup", "--data-dir", data, "--to", directory);
    assertOneLine(
        1, "inside the data directory", "backup", "--data-dir", data, "--to", data.resolve("b"));
    assertOneLine(
        1,
        "no backup",
        "restore",
        "../x",
        "--from",
        backups,
        "--data-dir",
        directory.resolve("new"));
    assertOneLine(2, "--keep", "backup", "prune", "--keep", "0", "--to", backups);
    assertHolds(data, 1);
  }

  @Test
  void aServerThatStartedEmptyCannotPushTheBackupsOutButARestoredOneGoesOn() throws IOException {
    writeAndStop(5);
    try (TestServer unused = TestServer.start(directory, XML, new Overrides())) {
      backUp();
    }
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    writeAndStop(0);
    assertOneLine(1, "backups of other data", "backup", "--data-dir", data, "--to", backups);

    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
    succeed("restore", "--from", backups, "--data-dir", data);
    assertHolds(data, 5);
    backUp();
    assertEquals(2, states().size());
  }

  private void writeAndStop(int rows) {
    try (TestServer server = TestServer.start(directory, XML, new Overrides());
        ThriftClient client = server.connect()) {
      IntStream.range(0, rows).forEach(i -> Notes.write(client, "k" + i, "text " + i));
    }
  }

  private static void assertHolds(Path dataDirectory, int rows) {
    try (Server server = SnapshotCommandTest.serve(dataDirectory);
        ThriftClient client = ThriftClient.open(server.thriftAddress())) {
      IntStream.range(0, rows).forEach(i -> assertEquals("text " + i, Notes.read(client, "k" + i)));
    }
  }

  private String backUp() {
    return succeed("backup", "--data-dir", data, "--to", backups);
  }

  private List<String> states() {
    return succeed("backup", "list", "--to", backups)
        .lines()
        .map(line -> line.replaceFirst(" .*", ""))
        .toList();
  }

  private Map<Path, FileTime> copies() throws IOException {
    Map<Path, FileTime> copies = new HashMap<>();
    for (Path file : MoreFiles.listFiles(backups.resolve("files"))) {
      copies.put(file, Files.getLastModifiedTime(file));
    }
    return copies;
  }

  private static void flip(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
  }

  static String succeed(Object... arguments) {
    Invocation result = Invocation.of(arguments);
    assertEquals(0, result.status(), result.err());
    return result.out();
  }
}
