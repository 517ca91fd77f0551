package org.thriftstore.cli;

import java.io.PrintWriter;
import java.time.Clock;
import org.thriftstore.tool.bench.BenchPlan;
import org.thriftstore.tool.bench.Benchmark;
import org.thriftstore.tool.client.ThriftClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
final class BenchCommand extends PrintingCommand {
  @Option(names = "--host", paramLabel = "HOST", description = "Default: ${DEFAULT-VALUE}.")
  private String host = "localhost";

  @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int port = ThriftClient.DEFAULT_PORT;

  @Mixin private final PlanOptions planOptions = new PlanOptions(100_000, 4);
  @Mixin private final ConnectionOptions connection = new ConnectionOptions();

  @Override
  public Integer call() {
    BenchPlan plan = planOptions.toPlan();
    print(
        out(),
        new Benchmark(
                connection.detect(host, port).preferringFrames(), plan, err(), Clock.systemUTC())
            .run());
    return ExitCode.OK;
  }

  static void print(PrintWriter out, String report) {
    out.append(report).flush();
  }
}
