package org.thriftstore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.server.monitor.StatusReporter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the jar. */
@Command(
    name = "thriftstore",
    synopsisSubcommandLabel = "COMMAND",
    description = "A server for applications written for Thrift-era Apache Cassandra.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore serve",
      "  thriftstore serve --config app/storage-conf.xml --data-dir var/app",
      "  thriftstore check --help"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ServeCommand.class,
          CheckCommand.class,
          AdoptCommand.class,
          MirrorCommand.class,
          StatusCommand.class,
          FlushCommand.class,
          CompactCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          SnapshotCommand.class,
          RecoverCommand.class,
          SuperuserCommand.class,
          ShellCommand.class,
          CopyCommand.class,
          VerifyCommand.class,
          ExportCommand.class,
          ImportCommand.class,
          ConformanceCommand.class,
          BenchCommand.class);

  private static final String HTTP_STALL_SECONDS = "10";

  private static final Map<String, String> LOG_FORMAT =
      Map.of(
          "showDateTime",
          "true",
          "dateTimeFormat",
          "yyyy-MM-dd HH:mm:ss.SSS",
          "showThreadName",
          "false",
          "showLogName",
          "false",
          // The package stands alone so that the jar's relocation rewrites it.
          "log.".concat("com.datastax.oss"),
          "warn");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    // Set here and not in a resource, which would also apply to programs that embed the jar.
    LOG_FORMAT.forEach(
        (key, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + key, value));
    // Otherwise a few half-sent requests would hold all of the HTTP port's threads for ever.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", HTTP_STALL_SECONDS);
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", HTTP_STALL_SECONDS);
    // No flag has such a type, and loading their converters would slow the start.
    System.getProperties().putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.exit(commandLine(args).execute(args));
  }

  /** Inspects only the command that the arguments name, as the others would slow the start. */
  static CommandLine commandLine(String... args) {
    String first = args.length == 0 ? "" : args[0];
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command.getAnnotation(Command.class).name().equals(first))
            .toList();
    CommandLine commandLine = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
    commandLine.getCommandSpec().version("Thriftstore " + StatusReporter.version());
    return commandLine
        // Under LANG=C, the default would turn every name outside ASCII into question marks.
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setErr(new PrintWriter(System.err, true, UTF_8))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((failure, arguments) -> reportMisuse(failure))
        .setExecutionExceptionHandler(Main::reportFailure);
  }

  private static int reportMisuse(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    if (command.getParent() == null && !(failure instanceof UnmatchedArgumentException)) {
      command.usage(command.getErr());
    } else {
      String name = command.getCommandSpec().qualifiedName();
      printCause(command, failure.getMessage() + " (see '" + name + " --help')");
    }
    return ExitCode.USAGE;
  }

  /** A failure that the operator can act on takes one line. Anything else is a bug. */
  private static int reportFailure(Exception failure, CommandLine command, ParseResult arguments)
      throws Exception {
    Exception cause = failure instanceof UncheckedIOException io ? io.getCause() : failure;
    if (cause instanceof NoSuchFileException missing) {
      printCause(command, missing.getFile() + " does not exist.");
    } else if (cause instanceof AccessDeniedException denied) {
      printCause(command, denied.getFile() + ": permission denied.");
    } else if (cause instanceof OperatorException
        || cause instanceof RequestException
        || cause instanceof ThriftException) {
      printCause(command, String.valueOf(cause.getMessage()));
    } else if (cause instanceof IOException) {
      printCause(command, cause.toString());
    } else {
      throw failure;
    }
    return ExitCode.SOFTWARE;
  }

  private static void printCause(CommandLine command, String cause) {
    command
        .getErr()
        .println("thriftstore: " + CharMatcher.javaIsoControl().collapseFrom(cause, ' '));
  }
}
