package org.thriftstore.server.takeover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.legacy.Answers;
import org.thriftstore.legacy.OldData;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.Server;

/** What years of moving, copying and restoring leave in a node's directories. */
class UntidyNodeTest {
  @TempDir Path directory;
  private final List<String> log = new ArrayList<>();

  @Test
  void aSecondDataDirectoryIsReadAndIsMissedWhenItsDiskIs() throws IOException {
    OldData old = OldData.unpack("2.1.22", directory);
    Path second = directory.resolve("disk2/data");
    Files.writeString(
        old.configuration(),
        Files.readString(old.configuration())
            .replaceFirst("(?m)^( *- ).*/data$", "$0\n$1" + second));
    assertRefused(old, "is its disk mounted?", "--exclude " + second);

    Path wide = old.folderOf("Wide");
    Files.move(
        wide, Files.createDirectories(second.resolve("Fixture")).resolve(wide.getFileName()));
    assertWhole(old);
  }

  @Test
  void aLinkedFolderIsReadOnceAndABrokenLinkIsRefused() throws IOException {
    OldData old = OldData.unpack("1.2.19", directory);
    Files.createSymbolicLink(old.data().resolve("Alias"), Path.of("Fixture"));
    Files.createSymbolicLink(old.data().resolve("Fixture/loop"), Path.of(".."));
    Path link = old.folderOf("Counters");
    Path moved = Files.move(link, directory.resolve("unmounted"));
    Files.createSymbolicLink(link, directory.resolve("ssd"));
    assertRefused(old, link + ", which is missing or a link to nothing");

    Files.move(moved, directory.resolve("ssd"));
    assertWhole(old);
    assertFalse(log.toString().contains("Not read"), log.toString());
  }

  @Test
  void copiesThatCassandraPassesOverAreNotCountedAgain() throws IOException {
    OldData old = OldData.unpack("1.2.19", directory);
    Path copy = Files.createDirectories(old.data().resolve("2013/Fixture/Counters"));
    for (Path file : OpenFile.list(old.folderOf("Counters"))) {
      String name = file.getFileName().toString();
      Files.copy(file, copy.resolve(name.replace("-ic-", "-ic-7")));
      Files.copy(file, file.resolveSibling("Staging" + name));
    }

    assertWhole(old);
    assertTrue(log.toString().contains("Fixture.Counters in " + copy), log.toString());
  }

  @Test
  void aTableWhoseFolderHasAnotherIdIsNotServedEmpty() throws IOException {
    OldData old = OldData.unpack("2.2.19", directory);
    Path own = old.folderOf("Wide");
    Path other = Files.move(own, own.resolveSibling("Wide-" + "7".repeat(32)));
    assertRefused(old, own.getFileName().toString().substring(5), "--exclude " + other);

    try (Server server = OldServer.serve(old, log, other.toString())) {
      Answers.check(server.thriftAddress(), old.expected(), table -> !table.equals("Wide"));
    }
  }

  @Test
  void aSchemaThatHasLostItsTablesIsRefused() throws IOException {
    OldData old = OldData.unpack("1.1.12", directory);
    new Scratch(old.data().resolve("system/schema_columnfamilies")).close();

    assertRefused(old, "the stored schema has no table at all");
  }

  @Test
  void anSstableFromAnotherNodeHidesNothingOfTheLog() throws IOException {
    OldData old = OldData.unpack("2.0.17-killed", directory);
    List<Path> statistics;
    try (Stream<Path> files = Files.walk(old.data().resolve("Fixture"))) {
      statistics =
          files.filter(it -> it.toString().matches(".*-(Standard|Wide)-.*Statistics.db")).toList();
    }
    assertFalse(statistics.isEmpty());
    for (Path file : statistics) {
      ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(file));
      int second = Integer.BYTES + 16 * content.getInt(0);
      int position = second + Integer.BYTES + 16 * content.getInt(second);
      Files.write(file, content.putLong(position, content.getLong(position) + 86_400_000).array());
    }

    assertWhole(old);
  }

  @Test
  void aLogThatIsTornAmongOldEntriesCanBeReadUpToThere() throws IOException {
    OldData old = OldData.unpack("2.0.17-killed", directory);
    Path segment = OpenFile.list(old.commitLog()).stream().sorted().findFirst().orElseThrow();
    ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(segment));
    int end = 0;
    while (content.getInt(end) != 0) {
      end += content.getInt(end) + 20;
    }
    try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
      file.seek(end);
      file.write(content.array(), 0, 30);
      file.write(content.array(), 0, end);
    }
    assertRefused(old, "damaged at byte " + end, "--exclude " + segment + ".tail");

    assertWhole(old, segment + ".tail");
  }

  @Test
  void ourFolderCanLieInsideTheDataDirectory() throws IOException {
    OldData old = OldData.unpack("2.1.22-killed", directory);
    Files.createDirectory(old.data().resolve("data-thriftstore"));

    assertWhole(old);
    assertWhole(old);

    assertFalse(Files.exists(directory.resolve("data-thriftstore")));
    assertEquals(1, log.stream().filter(line -> line.startsWith("Taken over")).count());
  }

  private void assertWhole(OldData old, String... excluded) throws IOException {
    try (Server server = OldServer.serve(old, log, excluded)) {
      Answers.check(server.thriftAddress(), old.expected());
    }
  }

  private void assertRefused(OldData old, String... phrases) {
    String message =
        assertThrows(OperatorException.class, () -> OldServer.serve(old, log).close()).getMessage();
    for (String phrase : phrases) {
      assertTrue(message.contains(phrase), message);
    }
  }
}
