package org.thriftstore.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.conformance.Behaviour;
import org.thriftstore.tool.conformance.ConformanceSuite;
import org.thriftstore.tool.conformance.JUnitReport;
import org.thriftstore.tool.conformance.Outcome;
import org.thriftstore.tool.conformance.Outcome.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "conformance",
    header = "Check how any Thrift Cassandra behaves.",
    description = "It touches only a keyspace of its own, and exits with 1 if a behaviour fails.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore conformance",
      "  thriftstore conformance --host db1 --user ann --password --junit report.xml",
      "  thriftstore conformance --only modern.counters --only cql",
      "  thriftstore conformance --print-keyspace"
    })
final class ConformanceCommand extends PrintingCommand {
  @Option(
      names = "--host",
      description = "The server. Default: ${DEFAULT-VALUE}.",
      paramLabel = "HOST")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      description = "Its Thrift port. Default: ${DEFAULT-VALUE}.",
      paramLabel = "N")
  private int port = ThriftClient.DEFAULT_PORT;

  @Option(
      names = "--keyspace",
      paramLabel = "NAME",
      description = "The suite's keyspace. Default: ${DEFAULT-VALUE}.")
  private String keyspace = ConformanceSuite.DEFAULT_KEYSPACE;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Check only behaviours whose line holds this text. May be repeated.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write the results as JUnit XML.")
  private @Nullable Path junitFile;

  @Option(
      names = "--print-keyspace",
      description = "Print the keyspace for a classic server's storage-conf.xml, and exit.")
  private boolean printKeyspace;

  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = out();
    if (printKeyspace) {
      out.print(ConformanceSuite.keyspaceDefinition(keyspace));
      out.flush();
      return 0;
    }
    ThriftEndpoint server = connection.detect(host, port).withEveryGeneration();
    List<Behaviour> behaviours =
        ConformanceSuite.behavioursOf(server).stream().filter(this::isWanted).toList();
    if (behaviours.isEmpty()) {
      throw new OperatorException("No behaviour of this server's APIs matches " + only);
    }
    out.printf(
        "%s speaks: %s%n",
        server.address(),
        server.generations().stream().sorted().map(Generation::label).collect(joining(", ")));

    List<Outcome> outcomes = new ArrayList<>();
    try (Interruption interruption = new Interruption();
        Writer report =
            junitFile == null ? Writer.nullWriter() : Files.newBufferedWriter(junitFile);
        ConformanceSuite suite = new ConformanceSuite(server, keyspace)) {
      for (Behaviour behaviour : behaviours) {
        if (interruption.isRequested()) {
          throw new OperatorException("Interrupted after " + outcomes.size() + " behaviours");
        }
        Outcome outcome = suite.check(behaviour);
        outcomes.add(outcome);
        out.printf("%-5s %s%n", label(outcome.status()), behaviour);
        if (!outcome.detail().isEmpty()) {
          out.println("        " + outcome.detail());
        }
      }
      JUnitReport.write(outcomes, report);
    }
    Multiset<Status> counts = HashMultiset.create(Lists.transform(outcomes, Outcome::status));
    out.printf(
        "%d passed, %d failed, %d skipped, %d known to differ%n",
        counts.count(Status.PASSED),
        counts.count(Status.FAILED),
        counts.count(Status.SKIPPED),
        counts.count(Status.KNOWN_DIFFERENCE));
    return counts.contains(Status.FAILED) ? 1 : 0;
  }

  private boolean isWanted(Behaviour behaviour) {
    return only.isEmpty() || only.stream().anyMatch(behaviour.toString()::contains);
  }

  private static String label(Status status) {
    return switch (status) {
      case PASSED -> "ok";
      case KNOWN_DIFFERENCE -> "known";
      case SKIPPED -> "skip";
      case FAILED -> "FAIL";
    };
  }
}
