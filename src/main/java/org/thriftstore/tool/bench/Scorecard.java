package org.thriftstore.tool.bench;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One server's figures in a comparison, by their titles and in the order in which they were taken.
 *
 * @param costs times and sizes, where less is better
 */
record Scorecard(String server, Map<String, Measurement> workloads, Map<String, Double> costs) {
  Scorecard(String server) {
    this(server, new LinkedHashMap<>(), new LinkedHashMap<>());
  }
}
