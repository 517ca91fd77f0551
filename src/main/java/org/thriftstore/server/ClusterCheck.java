package org.thriftstore.server;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.store.cluster.ClusterStore;

/** Looks at a cluster's tables as a gateway would, and changes nothing. */
public final class ClusterCheck {
  private ClusterCheck() {}

  /**
   * The lines of the report.
   *
   * @throws org.thriftstore.model.OperatorException if the cluster cannot be used
   */
  public static List<String> report(Engine.Cluster cluster, Configuration configuration) {
    try (ClusterStore store = ClusterBackend.open(cluster, configuration, Clock.systemUTC())) {
      List<String> refused = store.refusedTables();
      int tables = store.catalog().storedTables().size();
      List<String> lines = new ArrayList<>();
      lines.add(
          "A gateway would serve %d of the cluster's %d tables to Thrift calls."
              .formatted(tables - refused.size(), tables));
      addSection(lines, "Not served, now or after an upgrade:", refused);
      addSection(lines, "Served, with care:", store.warnings());
      return lines;
    }
  }

  private static void addSection(List<String> lines, String heading, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(heading);
      items.forEach(item -> lines.add("  " + item));
    }
  }
}
