package org.thriftstore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.shell.Console;
import org.thriftstore.tool.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "shell",
    header = "Run cassandra-cli and CQL statements.",
    description =
        "They are typed, given by -e, or read from a file or a pipe. A script stops at its first failure.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore shell --host db1 --port 9160",
      "  thriftstore shell -f schema.txt",
      "  thriftstore shell -k Shop -e \"list Users limit 5;\""
    })
final class ShellCommand extends PrintingCommand {
  @Option(names = "--host", description = "Default: ${DEFAULT-VALUE}.")
  private String host = "127.0.0.1";

  @Option(
      names = {"-p", "--port"},
      description = "Default: ${DEFAULT-VALUE}.")
  private int port = ThriftClient.DEFAULT_PORT;

  @Option(
      names = {"-k", "--keyspace"},
      description = "Use this keyspace first.")
  private @Nullable String keyspace;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Run this UTF-8 script. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-e", "--execute"},
      paramLabel = "STATEMENTS",
      description = "Run these statements, after any file. May be repeated.")
  private List<String> statements = new ArrayList<>();

  @Option(names = "--keep-going", description = "Go on after a statement fails; exit 1 at the end.")
  private boolean keepGoing;

  @Option(
      names = "--history",
      paramLabel = "FILE",
      description = "Where typed statements are kept. Default: ~/.thriftstore_history.")
  private Path history = Path.of(System.getProperty("user.home"), ".thriftstore_history");

  @Mixin private final ConnectionOptions connection = new ConnectionOptions();

  private int failures;

  @Override
  public Integer call() throws IOException {
    // The JVM puts this character for each byte of an argument that the locale has no meaning for.
    if (statements.stream().anyMatch(text -> text.contains("\uFFFD"))) {
      throw new OperatorException("-e has characters that this locale cannot read: use -f");
    }
    // A misspelt file must not come to light after the ones before it have run.
    for (Path file : files) {
      if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
        throw new OperatorException(file + " is a directory: name a file");
      }
    }
    if (files.isEmpty() && statements.isEmpty() && hasTerminal()) {
      try (Terminal terminal = TerminalBuilder.builder().dumb(true).build();
          Shell shell = open(terminal.writer())) {
        new Console(shell, terminal, history).run();
      }
      return ExitCode.OK;
    }
    try (Shell shell = open(out())) {
      for (Path file : files) {
        try (Reader script = Files.newBufferedReader(file)) {
          run(shell, file.toString(), script);
        }
      }
      statements.forEach(text -> run(shell, "-e", new StringReader(text)));
      if (files.isEmpty() && statements.isEmpty()) {
        run(shell, "Standard input", new InputStreamReader(System.in, UTF_8.newDecoder()));
      }
    }
    return failures == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 17 has no Console.isTerminal.
  private static boolean hasTerminal() {
    return System.console() != null;
  }

  private Shell open(PrintWriter results) {
    Shell shell =
        new Shell(
            ConnectionOptions.address(host, port),
            connection.toClientOptions(),
            Clock.systemUTC(),
            results);
    if (keyspace != null) {
      shell.use(keyspace);
    }
    return shell;
  }

  private void run(Shell shell, String name, Reader script) {
    if (keepGoing) {
      shell.run(name, script, this::report);
    } else {
      shell.run(name, script);
    }
  }

  private void report(OperatorException failure) {
    failures++;
    err().println(failure.getMessage());
  }
}
