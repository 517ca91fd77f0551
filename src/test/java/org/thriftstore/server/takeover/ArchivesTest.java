package org.thriftstore.server.takeover;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.legacy.Answers;
import org.thriftstore.legacy.OldData;
import org.thriftstore.server.Server;

class ArchivesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @MethodSource("org.thriftstore.legacy.OldData#names")
  void eachReleasesFilesGiveItsAnswersAndStayAsTheyWere(String name) throws IOException {
    OldData old = OldData.unpack(name, directory);
    Map<Path, String> before = states(old);

    try (Server server = OldServer.serve(old, new ArrayList<>())) {
      Answers.check(server.thriftAddress(), old.expected());
    }

    assertEquals(before, states(old));
  }

  private static Map<Path, String> states(OldData old) throws IOException {
    Map<Path, String> states = new TreeMap<>();
    for (Path root : List.of(old.data(), old.commitLog())) {
      for (Path path : MoreFiles.fileTraverser().breadthFirst(root)) {
        states.put(
            path,
            Files.exists(path)
                ? Files.size(path) + " at " + Files.getLastModifiedTime(path)
                : "none");
      }
    }
    return states;
  }
}
