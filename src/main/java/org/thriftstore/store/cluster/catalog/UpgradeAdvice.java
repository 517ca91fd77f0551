package org.thriftstore.store.cluster.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.mapping.UpgradedTables;

/** What an operator must know of the tables that a gateway cannot serve, or not in full. */
public final class UpgradeAdvice {
  private static final String WHILE_THRIFT_LASTS =
      " If the application reaches it by Thrift, act before you leave 3.11: stop its writers,"
          + " export it from the cluster's own Thrift port, drop it, and import it through a gateway.";

  private UpgradeAdvice() {}

  /** One line for each table that is refused, in the order of their names. */
  public static List<String> onRefusedTables(ClusterSchema schema, int majorVersion) {
    return schema.catalog().storedTables().stream()
        .map(Table::refusal)
        .filter(Objects::nonNull)
        .sorted()
        .map(refusal -> refusal + "." + (majorVersion < 4 ? WHILE_THRIFT_LASTS : ""))
        .toList();
  }

  /** A line for each thing that a served table lacks now, or would lack after a later step. */
  public static List<String> onServedTables(ClusterSchema schema) {
    List<String> lines = new ArrayList<>();
    for (TableMapping table : new TreeMap<>(schema.mappings()).values()) {
      String name = "Table " + table.definition().qualifiedName();
      String drop = "ALTER TABLE " + table.cqlName() + " DROP COMPACT STORAGE";
      if (table.clustering() == null) {
        lines.add(
            name + " refuses the rows that have undeclared columns. If it has any, run " + drop);
      }
      if (table.values() == TableMapping.Values.HIDDEN) {
        lines.add(name + " gives its columns no timestamp or ttl, and refuses cas, until " + drop);
      }
      String marking = UpgradedTables.markingBeforeDrop(table);
      if (marking != null) {
        lines.add(
            name
                + " would not be known for what it is without its compact storage. Before you drop that, run "
                + marking);
      }
    }
    return lines;
  }
}
