package org.thriftstore.tool.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;

class ConsoleTest {
  private static TestServer server;

  @TempDir Path directory;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage/>");
    Scripts.run(server.hostAndPort(), "create keyspace Shop; use Shop; create column family Users");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Shell open(PrintWriter results) {
    return new Shell(server.hostAndPort(), ClientOptions.DEFAULT, Clock.systemUTC(), results);
  }

  private String type(String keys) throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (Terminal terminal =
            new DumbTerminal(new ByteArrayInputStream(keys.getBytes(UTF_8)), screen);
        Shell shell = open(terminal.writer())) {
      new Console(shell, terminal, directory.resolve("history")).run();
    }
    return screen.toString(UTF_8);
  }

  @Test
  void aFailureIsShownAndTheNextStatementRuns() throws IOException {
    String screen = type("list Users;\nuse shop;\ncount\n  Users[01];\nquit\n");
    assertTrue(screen.contains("No keyspace is chosen"), screen);
    assertTrue(screen.contains("[default@Shop] "), screen);
    assertTrue(screen.contains("0 cells"), screen);
  }

  @Test
  void theHistoryHoldsWholeStatementsAndNoPassword() throws IOException {
    type(
        """
        use Shop;
        use Shop ann
          'secret';
        use Shop ann secret;
        conect 127.0.0.1/%1$d ann 'secret';
        connect 127.0.0.1/%1$d ann 'secret';
        CREATE USER ann WITH PASSWORD 'secret';
        show
        keyspaces;
        """
            .formatted(server.address().getPort()));
    Path history = directory.resolve("history");
    assertEquals(
        List.of("use Shop;", "show\\nkeyspaces;"),
        Files.readAllLines(history).stream().map(line -> line.replaceFirst("^\\d+:", "")).toList());
    assertEquals(
        "rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(history)));
  }

  @Test
  void keywordsNamesAttributesAndTypesAreCompleted() {
    try (Shell shell = open(new PrintWriter(Writer.nullWriter()))) {
      shell.use("Shop");
      Completions completions = new Completions(shell);
      assertEquals(List.of("table", "keyspace", "column"), completions.after(List.of("CREATE")));
      assertEquals(List.of("Users"), completions.after(List.of("list")));
      assertTrue(completions.after(List.of("use")).contains("Shop"));
      assertTrue(completions.after(List.of("update", "column", "with")).contains("gc_grace"));
      assertTrue(completions.after(List.of("comparator", "=")).contains("UTF8Type"));
    }
  }
}
