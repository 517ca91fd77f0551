package org.thriftstore.cql.engine;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.syntax.Statement;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;

/**
 * A statement with its plan.
 *
 * @param catalog the plan holds for as long as this very object is in force
 * @param columnsByTable the declared columns of each table that it uses
 */
record Planned(
    Statement statement,
    Catalog catalog,
    Plan plan,
    List<ColumnSpec> markers,
    List<Integer> partitionKeyMarkers,
    Map<UUID, Set<DeclaredColumn>> columnsByTable) {

  /** Whether it has the same tables and columns, and all that a client was told is still true. */
  boolean looksLike(Planned other) {
    return columnsByTable.equals(other.columnsByTable)
        && markers.equals(other.markers)
        && plan.resultColumns().equals(other.plan.resultColumns());
  }

  /** Puts a client's values in the order of the markers. */
  List<BoundValue> inMarkerOrder(List<BoundValue> values) {
    if (values.isEmpty() || values.get(0).name() == null) {
      if (values.size() != markers.size()) {
        throw invalid(
            "Invalid amount of bind variables: there were %d markers(?) in CQL but %d bound variables"
                .formatted(markers.size(), values.size()));
      }
      return values;
    }
    Map<String, BoundValue> byName = new HashMap<>();
    values.forEach(value -> byName.put(value.name(), value));
    List<BoundValue> ordered = new ArrayList<>(markers.size());
    for (ColumnSpec marker : markers) {
      BoundValue value = byName.get(marker.name());
      if (value == null) {
        throw invalid("Invalid amount of bind variables: no value is named " + marker.name());
      }
      ordered.add(value);
    }
    return ordered;
  }
}
