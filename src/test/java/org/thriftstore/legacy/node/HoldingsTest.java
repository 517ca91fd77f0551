package org.thriftstore.legacy.node;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.OldData;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;

class HoldingsTest {
  private static final int FLIPS = Integer.getInteger("takeover.flips", 60);

  @TempDir Path directory;

  /** These releases have no checksum to find the damage first. */
  @ParameterizedTest
  @ValueSource(strings = {"0.6.13", "0.8.10"})
  void aFlippedByteInTheSystemTablesIsNeverAStackTrace(String name) throws IOException {
    OldData old = OldData.unpack(name, directory);
    List<Path> files;
    try (Stream<Path> all = Files.list(old.data().resolve("system"))) {
      files =
          all.filter(file -> file.toString().matches(".*(Schema|LocationInfo)-.*Data.db"))
              .sorted()
              .toList();
    }
    List<Keyspace> declared =
        ConfigurationFile.at(old.configuration()).read(new Overrides()).keyspaces();
    Random random = new Random(1);
    int refusals = 0;
    for (int flip = 0; flip < FLIPS; flip++) {
      Path file = files.get(random.nextInt(files.size()));
      byte[] whole = Files.readAllBytes(file);
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, damaged);
      try {
        Wishes wishes = new Wishes(null, named -> declared, List.of(), false, false);
        new Holdings(
                List.of(NodeFiles.of(List.of(old.data()), old.commitLog())), wishes, directory, 0)
            .remarks()
            .requireNoObstacle();
      } catch (OperatorException e) {
        refusals++;
      }
      Files.write(file, whole);
    }
    assertTrue(refusals > 0 && refusals < FLIPS, refusals + " refusals");
  }

  @Test
  void aTableMayBeCalledSnapshotsAndAKeyspaceBackups() throws IOException {
    List<Path> live =
        Stream.of(
                "system/local/system-local-jb-1",
                "backups/t/backups-t-jb-1",
                "ks/snapshots/ks-snapshots-jb-1")
            .map(stem -> directory.resolve(stem + "-Data.db"))
            .sorted()
            .toList();
    for (Path file :
        Iterables.concat(live, List.of(directory.resolve("ks/t/backups/ks-t-jb-1-Data.db")))) {
      MoreFiles.createParentDirectories(file);
      Files.createFile(file);
    }

    assertEquals(live, FolderWalk.liveFiles(List.of(directory), directory.resolve("commitlog")));
  }
}
