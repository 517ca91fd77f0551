package org.thriftstore.cli;

import java.time.Clock;
import org.thriftstore.tool.bench.BenchPlan;
import org.thriftstore.tool.bench.Benchmark;
import org.thriftstore.tool.client.ThriftClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures a running server. */
@Command(
    name = "bench",
    header = "Measure any Thrift Cassandra: calls a second, p50 and p99.",
    description = {
      "It loads a keyspace of its own, ThriftstoreBench, checks every reply, and drops the keyspace at the end."
    },
    subcommands = {BenchCompareCommand.class, BenchCqlCommand.class},
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore bench",
      "  thriftstore bench --host db1 --workloads get,insert --seconds 30",
      "  thriftstore bench compare"
    })
final class BenchCommand implements Runnable {
  @Option(names = "--host", paramLabel = "HOST", description = "Default: ${DEFAULT-VALUE}.")
  private String host = "localhost";

  @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int port = ThriftClient.DEFAULT_PORT;

  @Mixin private final PlanOptions planOptions = new PlanOptions(100_000, 4);
  @Mixin private final ConnectionOptions connection = new ConnectionOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public void run() {
    BenchPlan plan = planOptions.toPlan();
    print(
        spec,
        new Benchmark(
                connection.detect(host, port).preferringFrames(),
                plan,
                spec.commandLine().getErr(),
                Clock.systemUTC())
            .run());
  }

  static void print(CommandSpec command, String report) {
    command.commandLine().getOut().append(report).flush();
  }
}
