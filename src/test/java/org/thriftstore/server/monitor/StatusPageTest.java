package org.thriftstore.server.monitor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.ChildServer;
import org.thriftstore.server.Notes;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.reference.ServerProcess;
import org.thriftstore.tool.shell.Shell;

/** Uses the page as an operator would. */
@Tag("browser")
class StatusPageTest {
  private static final int DESKTOP = 1200;
  private static final int PHONE = 340;

  private static Browser browser;

  @TempDir Path directory;

  @BeforeAll
  static void startBrowser(@TempDir Path profile) throws Exception {
    browser = new Browser(profile);
  }

  @AfterAll
  static void stopBrowser() throws IOException {
    browser.close();
  }

  @Test
  void showsTheVersionTheAddressesAndTheDirectoryAndNamesAsText() throws Exception {
    try (TestServer server =
        open("<ClusterName>&lt;b>bold</ClusterName><Keyspace Name='&lt;img src=x>'/>", DESKTOP)) {
      for (String expected :
          List.of(
              "Thriftstore <b>bold",
              "Version " + StatusReporter.version(),
              "Thrift " + server.hostAndPort(),
              "CQL 127.0.0.1:" + server.nativeAddress().getPort(),
              "Data " + server.dataDirectory(),
              "<img src=x> 0 0 B")) {
        browser.awaitText(expected);
      }
      assertEquals("0", browser.evaluate("document.querySelectorAll('img, b').length"));
    }
  }

  @Test
  void tellsWhenAndWhyWhichClientFailedButNoKeyOrValue() throws Exception {
    try (TestServer server = open("", DESKTOP);
        ThriftClient client = server.connect()) {
      Notes.write(client, "private-key", "private-text");
      failOnce(client);
      browser.awaitText(
          "127.0.0.1 insertThrift 0.5–0.6 InvalidRequestExceptionunconfigured columnfamily Typo 1");
      assertTrue(
          browser
              .evaluate("document.querySelector('#errors time').textContent")
              .matches(".*\\d\\d:\\d\\d:\\d\\d"));
      assertFalse(browser.text().contains("private"));
    }
  }

  @Test
  void showsHowFarAMirrorHasCome() throws Exception {
    int port = ServerProcess.freePort(InetAddress.getLoopbackAddress());
    try (TestServer old = TestServer.start(Notes.xml(""));
        ThriftClient client = old.connect()) {
      Notes.write(client, "private-key", "private-text");
      ChildServer mirror =
          ChildServer.start(
              directory, "<Storage/>", "--http-port=" + port, "--mirror=" + old.hostAndPort());
      try (mirror) {
        browser.open("http://127.0.0.1:" + port + "/", PHONE);
        browser.awaitText("It is safe to switch");
        browser.awaitText("Rows copied 1");
        assertFalse(browser.text().contains("private"));
      }
    }
  }

  @Test
  void aFrozenServerHasNoAnswerAndItsFiguresLookOld() throws Exception {
    int port = ServerProcess.freePort(InetAddress.getLoopbackAddress());
    try (ChildServer server = ChildServer.start(directory, Notes.xml(""), "--http-port=" + port)) {
      browser.open("http://127.0.0.1:" + port + "/", DESKTOP);
      browser.awaitText("Serving for");
      assertEquals(0, run("kill", "-STOP", server.pid()));
      try {
        browser.awaitText("No answer from the server");
        browser.awaitText(" s old.");
        assertEquals(
            "0.45", browser.evaluate("getComputedStyle(document.querySelector('main')).opacity"));
      } finally {
        run("kill", "-CONT", server.pid());
      }
      browser.awaitText("Serving for");
    }
  }

  @Test
  void healthRecoversByItselfOnceAFullDiskIsFreed() throws Exception {
    assumeTrue(
        run("mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", directory) == 0,
        "Only root can make a small disk");
    try (TestServer server = open("", DESKTOP);
        ThriftClient client = server.connect()) {
      Path filler = directory.resolve("filler");
      run("fallocate", "-l", directory.toFile().getUsableSpace(), filler);
      Random random = new Random(1);
      assertThrows(
          ThriftException.class,
          () -> {
            for (int i = 0; i < 1000; i++) {
              Notes.write(client, "k" + i, new BigInteger(1 << 21, random).toString(16));
            }
          });
      browser.awaitText("full");
      assertEquals("503", health());
      Files.delete(filler);
      browser.awaitText("Serving for");
      assertEquals("200", health());
    } finally {
      run("umount", "--lazy", directory);
    }
  }

  @Test
  void aUserOfOneTableSeesOnlyThatOne() throws Exception {
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret");
    Files.writeString(directory.resolve("access.properties"), "Firm.Leave.<ro>=ann");
    String xml =
        Notes.xml(
            "<Keyspace Name='Firm'><ColumnFamily Name='Leave'/><ColumnFamily Name='Pay'/></Keyspace><Authenticator>SimpleAuthenticator</Authenticator>");
    try (TestServer server = TestServer.start(directory, xml, new Overrides().httpPort(0))) {
      browser.open("http://ann:secret@127.0.0.1:" + server.httpAddress().getPort() + "/", DESKTOP);
      browser.awaitText("Leave");
      assertFalse(browser.text().matches(".*(Pay|App|Notes).*"), browser.text());
    }
  }

  @Test
  void ourOwnToolsAreNotListedAsOldClients() throws Exception {
    try (TestServer server = open("", DESKTOP)) {
      Shell.setUp(
          server.hostAndPort(),
          ClientOptions.DEFAULT,
          Clock.systemUTC(),
          "a script",
          "use App; list Notes;");
      ThriftEndpoint.detect(server.hostAndPort(), ClientOptions.DEFAULT).preferringFrames();
      browser.awaitText("get_range_slices");
      assertFalse(browser.text().contains("0.5–0.6"), browser.text());
    }
  }

  @Test
  void oneCallIsAPointAndAPauseIsAGapAndFailuresLieOnTop() throws Exception {
    String points =
        "document.querySelector('#latency-plot .first.dots').getAttribute('d').split('M').length - 1";
    try (TestServer server = open("", DESKTOP);
        ThriftClient client = server.connect()) {
      failOnce(client);
      Eventually.holds("the call is a point", () -> browser.evaluate(points).equals("1"));
      Thread.sleep(2000);
      failOnce(client);
      Eventually.holds("the next is another", () -> browser.evaluate(points).equals("2"));
      assertFalse(
          browser
              .evaluate("document.querySelector('#latency-plot .first').getAttribute('d')")
              .contains("L"));
      assertEquals(
          "failed dots",
          browser.evaluate(
              "[...document.querySelectorAll('#calls-plot path')].at(-1).getAttribute('class')"));
    }
  }

  @Test
  void aSelectedNameStaysSelectedWhileItsRowAndOthersChange() throws Exception {
    try (TestServer server = open("", DESKTOP);
        ThriftClient classic = server.connect();
        ThriftClient modern = server.connect()) {
      browser.evaluate("getSelection().selectAllChildren(document.querySelector('.table td'))");
      Notes.write(classic, "k", "v");
      modern.call(
          new ModernCall.ExecuteCql3Query(
              Bytes.utf8(
                  "CREATE KEYSPACE \"Aardvark\" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"),
              Compression.NONE,
              ConsistencyLevel.ONE));
      browser.awaitText("Aardvark");
      browser.awaitText("Notes 1 ");
      assertEquals("Notes", browser.evaluate("getSelection()").strip());
    }
  }

  @Test
  void fitsAPhone() throws Exception {
    String name = "AVeryLongNameWithoutAnyPlaceToBreak".repeat(2);
    try (TestServer server =
            open(
                "<ClusterName>%s</ClusterName><Keyspace Name='%s'/>".formatted(name, name), PHONE);
        ThriftClient client = server.connect()) {
      failOnce(client);
      browser.awaitText("Typo");
      assertEquals(
          "",
          browser.evaluate(
              "[...document.querySelectorAll('body *')].filter(it => it.getBoundingClientRect().right > innerWidth).map(it => it.outerHTML)"));
      assertEquals(
          "",
          browser.evaluate(
              "[...document.querySelectorAll('html, section')].filter(it => it.scrollWidth > it.clientWidth)"));
    }
  }

  private TestServer open(String settings, int widthPixels) throws Exception {
    TestServer server =
        TestServer.start(directory, Notes.xml(settings), new Overrides().httpPort(0).nativePort(0));
    browser.open("http://127.0.0.1:" + server.httpAddress().getPort() + "/", widthPixels);
    browser.awaitText("Serving for");
    return server;
  }

  private static void failOnce(ThriftClient client) {
    ColumnPath path = new ColumnPath("Typo", null, Bytes.utf8("private-name"));
    assertThrows(
        ThriftException.class,
        () ->
            client.call(
                new ClassicCall.Insert(
                    "App",
                    Bytes.utf8("private-key"),
                    path,
                    Bytes.utf8("private"),
                    1,
                    ConsistencyLevel.ONE)));
  }

  private static String health() throws Exception {
    return browser.evaluate(
        "(request => (request.open('GET', '/health', false), request.send(), request.status))(new XMLHttpRequest())");
  }

  private static int run(Object... command) throws Exception {
    return new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList())
        .start()
        .waitFor();
  }
}
