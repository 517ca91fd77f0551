package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cli.BackupCommandTest.succeed;
import static org.thriftstore.cli.MainTest.assertOneLine;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.server.Notes;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.monitor.Status;
import org.thriftstore.tool.client.ThriftClient;

class StatusCommandTest {
  @TempDir Path directory;

  @Test
  void showsTheServerAndGetsSpaceBackAlsoInADirectoryWithALongPath() throws IOException {
    Path deep = Files.createDirectories(directory.resolve("long".repeat(40)));
    try (TestServer server = TestServer.start(deep, Notes.xml(""), new Overrides());
        ThriftClient client = server.connect()) {
      String data = "--data-dir=" + server.dataDirectory();
      for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 50; i++) {
          Notes.write(client, round + "-" + i, "text");
        }
        succeed("flush", data);
      }
      assertEquals(
          List.of(100L, 0L), List.of(notes(data).estimatedRows(), notes(data).memoryBytes()));
      assertOneLine(1, "App.Nope", "compact", "App.Nope", data);
      assertTrue(succeed("compact", "App.Notes", data).startsWith("Compacted 1 "));
      assertEquals(1, notes(data).files());

      String text = succeed("status", data).replaceAll(" +", " ");
      for (String expected :
          List.of(
              "Health ok",
              "Thrift " + server.hostAndPort(),
              "Data " + server.dataDirectory(),
              "App.Notes 100 0 B",
              "Connections 1")) {
        assertTrue(text.contains(expected), expected + " in " + text);
      }
    }
    assertFalse(Files.exists(deep.resolve("data/thriftstore.sock")));
  }

  private static Status.TableStatus notes(String data) {
    return new Gson()
        .fromJson(succeed("status", "--json", data), Status.class)
        .keyspaces()
        .get(0)
        .tables()
        .get(0);
  }
}
