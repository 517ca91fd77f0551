package org.thriftstore.server.monitor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.Notes;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

/** Loads the page in the headless Chromium on the PATH, and reads what its script has built. */
@Tag("browser")
class StatusPageTest {
  @TempDir Path directory;

  @Test
  void showsClientsPlotsErrorsAndNamesAsText() throws Exception {
    String xml =
        Notes.xml("<ClusterName>&lt;b>bold</ClusterName><Keyspace Name='&lt;img src=x>'/>");
    try (TestServer server = TestServer.start(directory, xml, new Overrides().httpPort(0));
        ThriftClient classic = server.connect();
        ThriftClient modern = server.connect()) {
      assertThrows(ThriftException.class, () -> modern.call(new ModernCall.SetKeyspace("Nope")));
      // A line needs two seconds with calls.
      for (int i = 0; i < 25; i++) {
        Notes.write(classic, "private-key", "private-text");
        Thread.sleep(100);
      }
      String page = render("http://127.0.0.1:" + server.httpAddress().getPort() + "/");
      String text = page.replaceAll("(<[^>]*>|\\s)+", " ");
      for (String expected :
          List.of(
              "Thriftstore &lt;b&gt;bold Serving for",
              "127.0.0.1 Thrift 0.5–0.6 insert 25",
              "127.0.0.1 Thrift 0.7+ set_keyspace 1",
              "set_keyspace Thrift 0.7+ InvalidRequestException 1",
              "&lt;img src=x&gt; 0 B",
              "Flushes 0 Compactions 0")) {
        assertTrue(text.contains(expected), expected + " in " + text);
      }
      assertEquals(
          4,
          Pattern.compile("points=\" *[\\d.]+,[\\d.]+ [\\d.]+,").matcher(page).results().count());
      assertFalse(Pattern.compile("<img|<b>|private|NaN|https?://").matcher(page).find(), page);
    }
  }

  @Test
  void worksBehindALogin() throws Exception {
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret");
    Files.writeString(directory.resolve("access.properties"), "App=ann");
    String xml = Notes.xml("<Authenticator>SimpleAuthenticator</Authenticator>");
    try (TestServer server = TestServer.start(directory, xml, new Overrides().httpPort(0))) {
      String page = render("http://ann:secret@127.0.0.1:" + server.httpAddress().getPort() + "/");
      assertTrue(page.contains(">Notes<"), page);
    }
  }

  private String render(String address) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + directory.resolve("profile"),
                "--virtual-time-budget=3000",
                "--dump-dom",
                address));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root with its sandbox.
      command.add("--no-sandbox");
    }
    Path page = directory.resolve("page.html");
    Path log = directory.resolve("chromium.log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(page.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertTrue(browser.waitFor(2, TimeUnit.MINUTES), "Chromium never finished");
      assertEquals(0, browser.exitValue(), Files.readString(log));
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(page);
  }
}
