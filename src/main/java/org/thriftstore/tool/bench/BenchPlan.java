package org.thriftstore.tool.bench;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.thriftstore.model.OperatorException;

/**
 * What to measure, on how much data, and for how long.
 *
 * @param records how many rows of ten fields are loaded
 * @param warmUp for each workload, before any is measured
 * @param duration of each workload's measurement
 */
public record BenchPlan(
    Set<Workload> workloads,
    int connections,
    int rows,
    int columns,
    int valueBytes,
    int records,
    Duration warmUp,
    Duration duration) {
  public BenchPlan {
    workloads = Collections.unmodifiableSet(new TreeSet<>(workloads));
    requireWithin("connections", connections, 1, 10_000);
    requireWithin("rows", rows, Workload.ROWS_PER_CALL, Dataset.MAX_NUMBER);
    requireWithin("columns", columns, Workload.SLICE_COLUMNS, Dataset.MAX_NUMBER);
    requireWithin("value bytes", valueBytes, 1, 100_000);
    requireWithin("records", records, 1, Dataset.MAX_NUMBER / 2);
    requireWithin("warm-up milliseconds", warmUp.toMillis(), 0, Integer.MAX_VALUE);
    requireWithin("measured milliseconds", duration.toMillis(), 1, Integer.MAX_VALUE);
  }

  private static void requireWithin(String what, long value, int least, int most) {
    if (value < least || value > most) {
      throw new OperatorException(
          "The number of %s must be from %d to %d, but is %d".formatted(what, least, most, value));
    }
  }

  List<Workload> workloads(Workload.Group group) {
    return workloads.stream().filter(workload -> workload.group() == group).toList();
  }
}
