package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.server.Notes;

class MainTest {
  @TempDir Path directory;

  @Test
  void everyCommandHasHelpWithExamples() {
    String overview = Invocation.of("--help").out();
    for (String command : Main.commandLine().getSubcommands().keySet()) {
      Invocation help = Invocation.of(command, "--help");
      assertEquals(0, help.status(), command);
      assertTrue(help.out().matches("(?s).*Examples?:.*thriftstore " + command + ".*"), help.out());
      assertTrue(overview.contains("  " + command + " "), overview);
    }
  }

  @Test
  void onlyTheCommandAskedForIsLoaded() {
    assertEquals(Set.of("serve"), Main.commandLine("serve", "--port=1").getSubcommands().keySet());
  }

  @Test
  void aMistakeGetsOneLine() {
    assertOneLine(2, "'sevre'", "sevre");
    assertOneLine(2, "no port from 0 to 65535", "check", "--port", "65536");
    assertOneLine(2, "not HOST or HOST:PORT", "check", "--cluster", "db:port");
    assertOneLine(1, "--data-dir is empty", "check", "--data-dir", "");
    assertOneLine(1, "at the cluster itself", "check", "--cluster=db", "--native-port=9042");
    assertOneLine(1, "does not exist", "check", "--config", directory.resolve("two\nlines"));
  }

  @Test
  void checkShowsTheSchemaTheSettingsAndWhatHasNoEffect() throws IOException {
    Path file = directory.resolve("storage-conf.xml");
    Files.writeString(
        file,
        Notes.xml(
            "<StoragePort>7000</StoragePort><ClusterPassword>hush</ClusterPassword><ClusterUser>gate</ClusterUser>"));
    String out =
        Invocation.of(
                "check", "--config", directory, "--port=7", "--cluster=127.0.0.1:1,127.0.0.1:2")
            .out();
    String words = out.replaceAll(" +", " ");
    assertTrue(words.contains("Notes Standard, sorted by UTF8Type"), out);
    assertTrue(words.contains("Thrift 127.0.0.1, port 7"), out);
    assertTrue(words.contains("the cluster at 127.0.0.1:1, 127.0.0.1:2"), out);
    assertTrue(words.contains("line 3: StoragePort has no effect here"), out);
    assertFalse(out.contains("hush"), out);
  }

  @Test
  void checkReadsTheFilesThatTheConfigurationNames() throws IOException {
    Path file = directory.resolve("app.xml");
    Files.writeString(file, Notes.xml("<Authenticator>SimpleAuthenticator</Authenticator>"));
    assertOneLine(1, "passwd.properties", "check", "--config", file);
    Files.writeString(file, Notes.xml("<TlsKeystore>absent.p12</TlsKeystore>"));
    assertOneLine(1, "absent.p12", "check", "--config", file);
  }

  static void assertOneLine(int status, String words, Object... arguments) {
    Invocation result = Invocation.of(arguments);
    assertEquals(status, result.status(), result.err());
    assertEquals(1, result.err().lines().count(), result.err());
    assertTrue(result.err().contains(words), result.err());
  }
}
