package org.thriftstore.tool.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import org.thriftstore.tool.client.ClientOptions;

/** Runs scripts for tests. */
public final class Scripts {
  private Scripts() {}

  /** Makes the keyspace Shop, with a family of each kind and a few rows. */
  public static String setup() {
    try {
      return Resources.toString(Resources.getResource(Scripts.class, "setup.txt"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines that the script prints. */
  public static List<String> run(HostAndPort server, String script) {
    StringWriter printed = new StringWriter();
    try (Shell shell =
        new Shell(server, ClientOptions.DEFAULT, Clock.systemUTC(), new PrintWriter(printed))) {
      shell.run("script", new StringReader(script));
    }
    return printed.toString().lines().toList();
  }

  /** The keys and columns that the script prints, without their timestamps. */
  public static List<String> columns(HostAndPort server, String script) {
    return run(server, script).stream()
        .filter(line -> line.matches("(=> | {5}\\(|RowKey: ).*"))
        .map(line -> line.replaceAll("^=> |^ +|, timestamp=\\d+", ""))
        .toList();
  }
}
