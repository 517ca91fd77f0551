package org.thriftstore.tool.shell;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.tool.client.Printable;
import org.thriftstore.tool.client.PrivateFiles;

/** The shell at a terminal, with line editing, completion and a history. */
public final class Console {
  private static final Pattern UNENDED =
      Pattern.compile("\\s*(\\?|help|quit|exit)\\s*", CASE_INSENSITIVE);

  /** A login of either language: anything but a name after use or connect, or the keyword. */
  private static final Pattern LOGIN =
      Pattern.compile(
          "^(use\\s+\\S+\\s|connect\\b[^'\"]*(['\"]|/\\s*\\d+\\s))|\\bpassword\\s*=?\\s*['\"]",
          CASE_INSENSITIVE);

  private final Shell shell;
  private final Terminal terminal;
  private final LineReader reader;

  /** The history file is made if it is missing, for its owner's eyes only. */
  public Console(Shell shell, Terminal terminal, Path historyFile) {
    this.shell = shell;
    this.terminal = terminal;
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new DefaultParser().escapeChars(null))
            .completer(new Completions(shell))
            .variable(LineReader.DISABLE_HISTORY, true)
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .build();
    try {
      if (!Files.exists(historyFile)) {
        PrivateFiles.create(historyFile);
      }
      reader.setVariable(LineReader.HISTORY_FILE, historyFile);
    } catch (IOException e) {
      terminal.writer().println("No history is saved, as " + historyFile + " cannot be made.");
    }
  }

  /** Reads and runs statements until one quits or the input ends. */
  public void run() {
    ShellSession connection = shell.connection();
    report(
        "Connected to \"%s\" on %s. Type 'help;' for help, and 'quit;' to leave."
            .formatted(
                connection.call(new ModernCall.DescribeClusterName()), connection.address()));
    StatementSplitter splitter = new StatementSplitter();
    while (!shell.hasQuit()) {
      try {
        String typed = readLine(splitter.isPending() ? "...\t" : prompt(connection));
        boolean lacksSemicolon = !splitter.isPending() && UNENDED.matcher(typed).matches();
        List<ShellStatement> statements = new ArrayList<>();
        for (String line : (lacksSemicolon ? typed + ";" : typed).lines().toList()) {
          statements.addAll(splitter.add(line));
        }
        statements.forEach(this::run);
      } catch (UserInterruptException e) {
        splitter = new StatementSplitter();
      } catch (EndOfFileException e) {
        return;
      }
    }
  }

  /** Whole statements go into the history, and not the lines that they were typed on. */
  private String readLine(String prompt) {
    reader.setVariable(LineReader.DISABLE_HISTORY, true);
    try {
      return reader.readLine(prompt);
    } finally {
      reader.setVariable(LineReader.DISABLE_HISTORY, false);
    }
  }

  private void run(ShellStatement statement) {
    List<RuntimeException> failures = new ArrayList<>();
    shell.attempt(statement, failures::add);
    failures.forEach(failure -> report(Shell.explain(failure)));
    // A mistyped login is not understood as one, but still ends in its password.
    boolean mayBeLogin =
        !failures.isEmpty() && statement.text().matches("(?s)[^\\[=(]*\\w\\s+['\"].*");
    if (!mayBeLogin && !LOGIN.matcher(statement.text()).find()) {
      reader.getHistory().add(statement.text() + ";");
    }
  }

  private static String prompt(ShellSession connection) {
    String keyspace = connection.keyspace();
    return Printable.escape(
            "[" + connection.user() + "@" + (keyspace == null ? "unknown" : keyspace) + "] ")
        .replace("%", "%%");
  }

  private void report(String message) {
    new Output(terminal.writer()).line(message);
    terminal.flush();
  }
}
