package org.thriftstore.tool.shell;

import com.google.common.net.HostAndPort;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Printable;

/** Runs cassandra-cli and CQL statements against a server, for one thread. */
public final class Shell implements AutoCloseable {
  private static final int MAX_NESTED_SCRIPTS = 16;

  private final ShellSession connection;
  private final Output output;
  private final List<Command> commands = new ArrayList<>();

  /** The scripts that are running, the innermost first. */
  private final Deque<Script> scripts = new ArrayDeque<>();

  private boolean hasQuit;

  private record Script(
      BufferedReader lines, StatementSplitter splitter, Consumer<OperatorException> onFailure) {}

  /** Does not connect until a statement needs the server. */
  public Shell(HostAndPort address, ClientOptions options, Clock clock, PrintWriter results) {
    this(new ShellSession(address, options), clock, results, false);
  }

  private Shell(ShellSession connection, Clock clock, PrintWriter results, boolean newServer) {
    this.connection = connection;
    this.output = new Output(results);
    Conversions conversions = new Conversions(clock);
    Spellings spellings = new Spellings(conversions, output);
    commands.addAll(new SessionCommands(connection, spellings, output, newServer).commands());
    commands.addAll(new SchemaCommands(connection, spellings, output, newServer).commands());
    commands.addAll(new DataCommands(connection, spellings, conversions, output).commands());
    commands.addAll(new DescribeCommands(connection, spellings, output).commands());
    commands.addAll(new CqlshCommands(this, connection, output).commands());
    commands.add(new Command("help", "STATEMENT?", "help create column family", this::help));
    commands.add(new Command("quit", "", "quit", this::quit));
    commands.add(new Command("exit", "", "exit", this::quit));
  }

  /**
   * Runs a setup script on a server that was just started, and prints nothing. The script's {@code
   * connect} stays on that server, and its drop of something that is not there is passed over.
   *
   * @param name what to call the script in a message
   * @throws OperatorException with the line of the first statement that fails
   */
  public static void setUp(
      HostAndPort address, ClientOptions options, Clock clock, String name, String script) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    try (Shell shell = new Shell(new ShellSession(address, options), clock, nowhere, true)) {
      shell.run(name, new StringReader(script));
    }
  }

  /** Chooses the keyspace, as the statement {@code use} does. */
  public void use(String keyspace) {
    connection.use(connection.keyspaceNamed(keyspace).name());
  }

  /**
   * Runs a script up to its first failure.
   *
   * @throws OperatorException with the script's name and the line
   */
  public void run(String name, Reader script) {
    run(
        name,
        script,
        failure -> {
          throw failure;
        });
  }

  /** Runs a script, and goes on after each statement whose failure {@code onFailure} takes. */
  public void run(String name, Reader script, Consumer<OperatorException> onFailure) {
    StatementSplitter splitter = new StatementSplitter();
    Consumer<ShellStatement> runner =
        statement ->
            attempt(
                statement, failure -> onFailure.accept(locate(name, statement.line(), failure)));
    BufferedReader lines = new BufferedReader(script);
    scripts.push(new Script(lines, splitter, onFailure));
    try {
      for (String line; !hasQuit && (line = lines.readLine()) != null; ) {
        splitter.add(line).forEach(runner);
      }
      if (!hasQuit) {
        splitter.finish().ifPresent(runner);
      }
    } catch (StatementException e) {
      throw locate(name, splitter.firstLine(), e);
    } catch (CharacterCodingException e) {
      throw new OperatorException(name + " is not UTF-8 text: save it as UTF-8", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      scripts.pop();
    }
  }

  /** Runs a script inside the current one, and goes on after a failure if that does. */
  void include(String name, Reader script) {
    if (scripts.size() >= MAX_NESTED_SCRIPTS) {
      throw new StatementException(
          "SOURCE is nested deeper than the limit of " + MAX_NESTED_SCRIPTS);
    }
    if (scripts.isEmpty()) {
      run(name, script);
    } else {
      run(name, script, scripts.element().onFailure());
    }
  }

  /** Takes the current script's next lines, up to one that holds only a backslash and a dot. */
  String readData() throws IOException {
    Script script = scripts.peek();
    if (script == null) {
      throw new StatementException(
          "Only a script can have its data after the statement: name a file");
    }
    StringBuilder data = new StringBuilder();
    for (String line; (line = script.lines().readLine()) != null; ) {
      script.splitter().skipLine();
      if (line.strip().equals("\\.")) {
        break;
      }
      if (data.append(line).append('\n').length() > StatementSplitter.MAX_STATEMENT_CHARACTERS) {
        throw new StatementException("The data is over the limit of a statement: put it in a file");
      }
    }
    return data.toString();
  }

  private static OperatorException locate(String name, int firstLine, RuntimeException failure) {
    int line = firstLine + (failure instanceof StatementException known ? known.linesDown() : 0);
    return new OperatorException(name + ", line " + line + ": " + explain(failure), failure);
  }

  static String explain(RuntimeException failure) {
    return Printable.escape(
        failure instanceof ThriftException refusal && !refusal.why().isEmpty()
            ? refusal.why()
            : String.valueOf(failure.getMessage()));
  }

  /** Runs one statement, unless an earlier one quit. */
  void attempt(ShellStatement statement, Consumer<RuntimeException> onFailure) {
    try {
      if (!hasQuit) {
        execute(statement);
      }
    } catch (OperatorException | RequestException | ThriftException e) {
      output.writer().flush();
      onFailure.accept(e);
    }
    output.writer().flush();
  }

  private void execute(ShellStatement statement) {
    if (statement.isCql()) {
      new CqlRunner(connection, output).run(statement.text());
      return;
    }
    CliWords words = new CliWords(statement.text().replaceFirst("^\\?", "help "));
    if (words.isAt("trace") || words.isAt("set trace probability")) {
      throw words.fault("Tracing is not supported");
    }
    for (Command command : commands) {
      if (words.accept(command.keywords())) {
        command.action().accept(words);
        return;
      }
    }
    throw words.expected("a statement (see 'help;')");
  }

  private void help(CliWords words) {
    List<Command> named = commands.stream().filter(it -> words.isAt(it.keywords())).toList();
    for (Command command : named.isEmpty() ? commands : named) {
      output.line((command.keywords() + " " + command.syntax()).strip());
    }
    for (Command command : named) {
      output.line("  For example: " + command.example() + ";");
      if (command.keywords().endsWith("column family") && command.syntax().contains("with")) {
        output.line("  Attributes: " + String.join(", ", TableAttributes.names()));
      }
    }
    if (named.isEmpty()) {
      output.line("");
      output.line("A ? marks what may be left out. End each statement with a semicolon.");
      output.line("CQL, such as SELECT or CREATE TABLE, is sent to the server as it is.");
      output.line("Functions: " + String.join(", ", Conversions.FUNCTIONS.keySet()));
    }
  }

  private void quit(CliWords words) {
    words.expectEnd();
    hasQuit = true;
  }

  boolean hasQuit() {
    return hasQuit;
  }

  List<Command> commands() {
    return commands;
  }

  ShellSession connection() {
    return connection;
  }

  @Override
  public void close() {
    connection.close();
  }
}
