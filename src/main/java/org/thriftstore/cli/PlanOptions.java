package org.thriftstore.cli;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.thriftstore.tool.bench.BenchPlan;
import org.thriftstore.tool.bench.Workload;
import picocli.CommandLine.Option;

/** The flags that say what a benchmark measures. */
final class PlanOptions {
  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description =
          "Any of get, slice, reversed, multiget, range, indexed, insert and batch, on wide rows; fresh (inserts into"
              + " new rows); and, after a load of records, grow (more of them), record (reads) and mixed. Default: all.")
  private Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(names = "--connections", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int connections = 8;

  @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int rows = 2000;

  @Option(
      names = "--columns",
      paramLabel = "N",
      description = "In each row. Default: ${DEFAULT-VALUE}.")
  private int columns = 500;

  @Option(names = "--value-bytes", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int valueBytes = 50;

  @Option(
      names = "--records",
      paramLabel = "N",
      description = "Rows of ten 100-byte fields. Default: ${DEFAULT-VALUE}.")
  private int records;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "For each workload, multiplied like --seconds. Default: ${DEFAULT-VALUE}.")
  private double warmUpSeconds;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description =
          "How long each workload is measured; writes and records take 2 to 8 times that."
              + " Default: ${DEFAULT-VALUE}.")
  private double seconds;

  /** Takes the command's defaults. */
  PlanOptions(int records, double seconds) {
    this.records = records;
    this.warmUpSeconds = seconds;
    this.seconds = seconds;
  }

  BenchPlan toPlan() {
    return new BenchPlan(
        workloads,
        connections,
        rows,
        columns,
        valueBytes,
        records,
        duration(warmUpSeconds),
        duration(seconds));
  }

  private static Duration duration(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
