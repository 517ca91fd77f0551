package org.thriftstore.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.net.TestKeystore;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.shell.Scripts;

/** The shell and the commands that move data, from their flags to their exit status. */
class ToolCommandsTest {
  private static TestServer open;
  private static TestServer guarded;

  @TempDir Path directory;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    open = TestServer.start("<Storage/>");
    Scripts.run(open.hostAndPort(), Scripts.setup());
    Files.writeString(home.resolve("passwd.properties"), "ann=secret");
    Files.writeString(home.resolve("access.properties"), "<modify-keyspaces>=ann\nShop.<rw>=ann");
    guarded =
        TestServer.start(
            home,
            "<Storage><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            new Overrides());
  }

  @AfterAll
  static void stop() {
    open.close();
    guarded.close();
  }

  /** Runs the words of all the parts as one command line. */
  private static Invocation invoke(Object... parts) {
    return Invocation.of((Object[]) Joiner.on(' ').join(parts).split(" ", -1));
  }

  private static void assertFails(String cause, Invocation invocation) {
    assertEquals(1, invocation.status());
    assertEquals(1, invocation.err().lines().count(), invocation.err());
    assertTrue(invocation.err().contains(cause), invocation.err());
  }

  private static void assertSucceeds(Invocation invocation) {
    assertEquals(0, invocation.status(), invocation.err());
  }

  @Test
  void aServerThatAsksForACertificateIsShownTheKeystores() throws IOException {
    Path keys = TestKeystore.create(directory);
    String xml =
        "<Storage><TlsKeystore>%s</TlsKeystore><TlsKeystorePassword>%s</TlsKeystorePassword><TlsTruststore>%1$s</TlsTruststore><TlsTruststorePassword>%2$s</TlsTruststorePassword></Storage>"
            .formatted(keys, TestKeystore.PASSWORD);
    try (TestServer asking = TestServer.start(xml)) {
      String copy =
          "copy --from %s --from-plain --to %s --checkpoint %s --truststore %s --truststore-password %s"
              .formatted(
                  open.hostAndPort(),
                  asking.hostAndPort(),
                  directory.resolve("place"),
                  keys,
                  TestKeystore.PASSWORD);
      assertFails(asking.hostAndPort().toString(), invoke(copy));
      assertFails(
          "Cannot use the keystore", invoke(copy, "--keystore", keys, "--keystore-password x"));
      assertSucceeds(
          invoke(copy, "--keystore", keys, "--keystore-password", TestKeystore.PASSWORD));
    }
  }

  @Test
  void eachSideOfACopyHasItsOwnLogin() {
    String pair = "--from " + open.hostAndPort() + " --to " + guarded.hostAndPort();
    String login = pair + " --to-user ann --to-password secret";
    Path checkpoint = directory.resolve("place");
    assertFails(guarded.hostAndPort() + ": ", invoke("copy", pair, "--checkpoint", checkpoint));
    assertFails("Found 1 difference", invoke("verify", login));
    assertSucceeds(invoke("copy", login, "--checkpoint", checkpoint));
    assertSucceeds(invoke("verify", login));
    String script = "use Shop ann 'secret'; count Users[ann]";
    assertTrue(
        Invocation.of("shell", "-p", guarded.address().getPort(), "-e", script)
            .out()
            .contains("2 cells"));
  }

  @Test
  void whatALoginLeavesBehindIsSaid() {
    Invocation exported =
        invoke(
            "export --user ann --password secret --from",
            guarded.hostAndPort(),
            directory.resolve("all"));

    assertSucceeds(exported);
    assertTrue(
        exported
            .out()
            .contains("Left out: any keyspace or column family that the login ann cannot see"));
    assertTrue(exported.out().contains("Left out: the users of " + guarded.hostAndPort()));
  }

  @Test
  void aFileThatIsNoCheckpointIsNeverOverwritten() throws IOException {
    Path file = Files.writeString(directory.resolve("notes"), "mine");
    assertFails(
        "is not a checkpoint",
        invoke(
            "copy --from",
            open.hostAndPort(),
            "--to",
            guarded.hostAndPort(),
            "--checkpoint",
            file));
    assertEquals("mine", Files.readString(file));
  }

  @Test
  void importReadsWhatExportWrote() {
    Path file = directory.resolve("hits.jsonl");
    assertSucceeds(invoke("export -k Shop.Hits --from", open.hostAndPort(), file));
    Invocation imported = invoke("import --to", open.hostAndPort(), file);
    assertTrue(imported.out().contains("Imported 1 row, 1 column."), imported.err());
    assertFails("does not exist", invoke("import --to", open.hostAndPort(), file + ".gone"));
    assertFails("is not HOST:PORT", invoke("export --from a:b", file));
  }

  @Test
  void aMistakenFlagOrFileIsRefusedBeforeAnythingIsDone() throws IOException {
    Path file = directory.resolve("shop.jsonl");
    String from = " --from " + open.hostAndPort();
    String to = " --to " + open.hostAndPort();
    String misspelt = "has no keyspace or column family Shop.users";

    assertFails(misspelt, invoke("export --exclude Shop.users" + from, file));
    assertSucceeds(invoke("export --exclude Shop.Users,system" + from, file));
    assertFails(misspelt, invoke("import --exclude Shop.users" + to, file));
    assertFails(
        "the same server", invoke("verify" + from, "--to localhost:" + open.address().getPort()));
    assertFails("needs --to-user", invoke("copy" + from + to, "--to-password secret"));
    assertFails("not both", invoke("copy --merge --make-equal" + from + to));
    assertFails("--list must be", invoke("verify --list -1" + from + to));
    String shell = "shell -p " + open.address().getPort() + " -f";
    for (String command :
        List.of("export" + from, "import" + to, "import --column-family Shop.Users" + to, shell)) {
      assertFails(directory + " is a directory", invoke(command, directory));
    }
    Path script = Files.writeString(directory.resolve("first.txt"), "show cluster name;");
    Invocation twoScripts = invoke(shell, script, "-f", script + ".gone");
    assertFails("does not exist", twoScripts);
    assertEquals("", twoScripts.out());
  }

  @Test
  void fullTtlTakesNoAgeOffAColumn() throws IOException {
    Path file = directory.resolve("users.jsonl");
    Object[] export = {"export -k Shop.Users --from " + open.hostAndPort(), file};
    assertSucceeds(invoke(export));
    assertTrue(Files.readString(file).contains("\"ttl\":86400,\"expires_at\":"));
    assertSucceeds(invoke(export[0], "--full-ttl", file));
    assertTrue(Files.readString(file).contains("\"ttl\":86400}"));
  }

  @Test
  void aScriptStopsAtItsFirstFailureUnlessToldToKeepGoing() throws IOException {
    Path script =
        Files.writeString(directory.resolve("a.txt"), "\r\nlist Nope;\r\ncount Users[ann];");
    String shell = "shell -p " + open.address().getPort() + " -k shop -f " + script;
    Invocation stopped = invoke(shell);
    Invocation continued = invoke(shell + " --keep-going");
    assertFails("a.txt, line 2: Column family 'Nope' not found", stopped);
    assertFails("a.txt, line 2: Column family 'Nope' not found", continued);
    assertEquals(List.of("", "2 cells"), List.of(stopped.out(), continued.out().strip()));
    Files.writeString(script, "quit;", UTF_16);
    assertFails("is not UTF-8", invoke(shell));
  }
}
