package org.thriftstore.tool.shell;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;

/** The commands of cqlsh that its scripts hold beside CQL. */
record CqlshCommands(Shell shell, ShellSession connection, Output output) {
  /** A string of CQL, in which a backslash is itself. */
  static final String STRING = "'(?:[^']++|'')*+'";

  List<Command> commands() {
    return List.of(
        new Command("consistency", "LEVEL?", "CONSISTENCY QUORUM", this::consistency),
        new Command(
            "serial consistency",
            "LEVEL?",
            "SERIAL CONSISTENCY SERIAL",
            words -> passOver(words, "Conditions are always SERIAL over Thrift.")),
        new Command("source", "'FILE'", "SOURCE 'schema.cql'", this::source),
        new Command(
            "copy",
            "TABLE (COLUMNS)? (FROM | TO) ('FILE' | STDIN | STDOUT) (WITH OPTION = VALUE (AND ...)*)?",
            "COPY users (id, name) FROM 'users.csv' WITH HEADER = true",
            words -> new CsvCopy(shell, CopyStatement.parse(words.rest()), output).run()),
        new Command(
            "paging",
            "(ON | OFF | N)?",
            "PAGING OFF",
            words -> passOver(words, "Results are not paged.")),
        new Command(
            "expand",
            "(ON | OFF)?",
            "EXPAND OFF",
            words -> passOver(words, "Results are shown as tables.")),
        new Command(
            "tracing",
            "(ON | OFF)?",
            "TRACING OFF",
            words -> passOver(words, "Traces are not shown.")));
  }

  private void consistency(CliWords words) {
    if (words.isAtEnd()) {
      output.line("Current consistency level is " + connection.consistency() + ".");
      return;
    }
    ConsistencyLevel level = SessionCommands.readConstant(ConsistencyLevel.class, words);
    words.expectEnd();
    connection.setConsistency(level);
    output.line("Consistency level set to " + level + ".");
  }

  private void passOver(CliWords words, String note) {
    if (!words.isAtEnd()) {
      words.lastText("a setting");
    }
    output.line(note);
  }

  private void source(CliWords words) {
    String written = words.rest();
    if (!written.matches(STRING)) {
      throw new StatementException("Expected a file's name in single quotes");
    }
    Path file = fileNamed(written);
    try (Reader script = Files.newBufferedReader(file)) {
      shell.include(file.toString(), script);
    } catch (IOException e) {
      throw cannotUse(file, e);
    }
  }

  /** A string or a quoted name without its quotes, and any other word as it is. */
  static String unquote(String word) {
    String quote = word.substring(0, 1);
    return "'\"".contains(quote)
        ? word.substring(1, word.length() - 1).replace(quote + quote, quote)
        : word;
  }

  /** As in cqlsh, a path starts from the working directory, or with {@code ~/} from home. */
  static Path fileNamed(String string) {
    String name = unquote(string);
    Path file;
    try {
      file =
          name.startsWith("~/")
              ? Path.of(System.getProperty("user.home"), name.substring(2))
              : Path.of(name);
    } catch (InvalidPathException e) {
      throw new StatementException(string + " is not a file's name");
    }
    if (Files.isDirectory(file)) {
      throw new StatementException(string + " is a directory: name a file");
    }
    return file;
  }

  static StatementException cannotUse(Object file, IOException failure) {
    String cause = String.valueOf(failure.getMessage());
    if (failure instanceof NoSuchFileException) {
      cause = "there is no such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      cause = "permission is denied";
    } else if (failure instanceof CharacterCodingException) {
      cause = "its text is in another encoding. Name that WITH ENCODING";
    }
    return new StatementException(file + ": " + cause);
  }
}
