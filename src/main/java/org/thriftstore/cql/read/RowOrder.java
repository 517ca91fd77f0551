package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.DeclaredColumn;

/**
 * An ORDER BY clause.
 *
 * @param columns the leading clustering columns; none if there is no such clause
 * @param reversed whether it runs against the order in which rows are stored
 */
record RowOrder(List<CqlColumn> columns, boolean reversed) {
  static RowOrder plan(Select select, AccessPath path, Scope scope) {
    if (!select.orderBy().isEmpty() && path.usesIndex()) {
      throw invalid("ORDER BY with 2ndary indexes is not supported.");
    }
    if (!select.orderBy().isEmpty() && path.scansRing()) {
      throw invalid(
          "ORDER BY is only supported when the partition key is restricted by an EQ or an IN.");
    }
    List<CqlColumn> columns = new ArrayList<>();
    Set<Boolean> directions = new HashSet<>();
    // A column that is given twice keeps its first place and its last direction.
    Map<Name, Select.Ordering> orderings = new LinkedHashMap<>();
    select.orderBy().forEach(ordering -> orderings.put(ordering.column(), ordering));
    for (Select.Ordering ordering : orderings.values()) {
      CqlColumn column =
          scope.column(
              ordering.column(),
              select.hasAlias(ordering.column())
                  ? "Aliases are not allowed in order by clause ('%s')"
                  : "Order by on unknown column %s");
      if (column.role() != DeclaredColumn.Role.CLUSTERING) {
        throw invalid(
            "Order by is currently only supported on the clustered columns of the PRIMARY KEY, got "
                + column);
      }
      if (column.position() != columns.size()) {
        throw invalid(
            "Order by currently only support the ordering of columns following their declared"
                + " order in the PRIMARY KEY");
      }
      columns.add(column);
      directions.add(ordering.descending() != ClusteringRanges.isDescending(column));
    }
    if (directions.size() > 1) {
      throw invalid("Unsupported order by relation");
    }
    return new RowOrder(columns, directions.contains(true));
  }

  /** Compares the clustering values of rows from different partitions. */
  int compare(List<Bytes> left, List<Bytes> right) {
    int order = 0;
    for (int i = 0; i < columns.size() && order == 0; i++) {
      order =
          i < left.size() && i < right.size()
              ? columns.get(i).type().compare(left.get(i), right.get(i))
              : Boolean.compare(i < left.size(), i < right.size());
    }
    return reversed ? -Integer.signum(order) : order;
  }
}
