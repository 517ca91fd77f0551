package org.thriftstore.cql.read;

import static java.util.stream.Collectors.joining;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;

/**
 * How a query finds its rows: by key, by scanning the ring, or through an index. It refuses, as
 * Cassandra does, the WHERE clauses that none of those can serve.
 */
final class AccessPath {
  private final CqlView view;
  private final Restrictions restrictions;
  private final boolean hasUsableIndex;

  /** The restricted columns that neither the key nor a slice accounts for. */
  private final Set<CqlColumn> filtered;

  private final boolean filtersFlatTable;
  private boolean scansRing;
  private boolean hasKeyChoices;
  private boolean usesIndex;

  AccessPath(CqlView view, Restrictions restrictions, ResultColumns selection) {
    this.view = view;
    this.restrictions = restrictions;
    this.hasUsableIndex = restrictions.columns().stream().anyMatch(this::hasUsableIndex);
    this.filtered = new HashSet<>(restrictions.columns());
    checkPartitionKey();
    if (!usesIndex) {
      view.partitionKey().forEach(filtered::remove);
    }
    if (selection.hasOnlyStatics() && restrictions.restricts(Role.CLUSTERING)) {
      throw invalid("Cannot restrict clustering columns when selecting only static columns");
    }
    checkClustering(selection);
    usesIndex |= scansRing && view.clustering().stream().anyMatch(this::hasUsableIndex);
    discountSlicedColumns();
    List<CqlColumn> outsideKey =
        restrictions.columns().stream().filter(it -> !it.isInPrimaryKey()).toList();
    filtersFlatTable =
        !outsideKey.isEmpty() && !hasUsableIndex && view.table().layout() == Layout.FLAT;
    usesIndex |= !outsideKey.isEmpty() && !filtersFlatTable;
    if (usesIndex && hasKeyChoices) {
      throw invalid(
          "Select on indexed columns and with IN clause for the PRIMARY KEY are not supported");
    }
    boolean looksUpStatic = view.statics().stream().anyMatch(this::hasUsableIndex);
    if (usesIndex && selection.hasOnlyStatics() && !looksUpStatic) {
      throw invalid("Queries using 2ndary indexes don't support selecting only static columns");
    }
  }

  /** Whether the partitions are a stretch of the ring, and not a list of keys. */
  boolean scansRing() {
    return scansRing;
  }

  /** Whether a part of the partition key has IN. */
  boolean hasKeyChoices() {
    return hasKeyChoices;
  }

  boolean usesIndex() {
    return usesIndex;
  }

  /** Whether it tests the columns of a table that has one row for each key, with no index. */
  boolean filtersFlatTable() {
    return filtersFlatTable;
  }

  /** A query that lacks the index it needs is refused for that, when it runs. */
  boolean needsFiltering() {
    if (filtersFlatTable || !(usesIndex ? hasUsableIndex : scansRing)) {
      return filtersFlatTable;
    }
    if (filtered.size() != 1) {
      return !filtered.isEmpty() || restrictions.restricts(Role.CLUSTERING);
    }
    List<Restriction> only = restrictions.on(filtered.iterator().next());
    return only.size() > 1 && only.get(0).operator().isContains();
  }

  /**
   * The column to look up. Those of the primary key come last, as their indexes list every cell.
   */
  IndexLookup indexLookup() {
    List<IndexLookup> candidates = new ArrayList<>();
    for (Index index : view.table().indexes()) {
      for (CqlColumn column : restrictions.columns()) {
        for (Restriction restriction : restrictions.on(column)) {
          if (index.column().name().equals(column.storedName())
              && indexServes(column, restriction)) {
            candidates.add(new IndexLookup(index, column, restriction));
          }
        }
      }
    }
    return candidates.stream()
        .min(Comparator.comparing(candidate -> candidate.column().isInPrimaryKey()))
        .orElseThrow(this::noIndex);
  }

  private RequestException noIndex() {
    return invalid(
        "Predicates on non-primary-key columns (%s) are not yet supported for non secondary index queries"
            .formatted(
                restrictions.columns().stream()
                    .filter(it -> !it.isInPrimaryKey())
                    .map(CqlColumn::name)
                    .sorted()
                    .collect(joining(", "))));
  }

  private boolean hasUsableIndex(CqlColumn column) {
    return restrictions.on(column).stream().anyMatch(it -> indexServes(column, it));
  }

  private static boolean indexServes(CqlColumn column, Restriction restriction) {
    IndexDefinition index = column.index();
    if (index == null) {
      return false;
    }
    Operator operator = restriction.operator();
    if (!column.isMultiCell()) {
      // Outside the primary key, IN has just one choice.
      return operator == Operator.EQUAL || (operator == Operator.IN && !column.isInPrimaryKey());
    }
    if (index.options().containsKey(IndexDefinition.MAP_KEYS_OPTION)) {
      return operator == Operator.CONTAINS_KEY;
    }
    boolean onEntries = index.options().containsKey(IndexDefinition.MAP_ENTRIES_OPTION);
    return operator == (onEntries ? Operator.CONTAINS_ENTRY : Operator.CONTAINS);
  }

  private void checkPartitionKey() {
    List<CqlColumn> open = new ArrayList<>();
    for (CqlColumn column : view.partitionKey()) {
      Restriction restriction = restrictions.firstOn(column);
      if (restriction == null || restriction.operator().isContains()) {
        open.add(column);
      } else {
        hasKeyChoices |= restriction.operator() == Operator.IN;
      }
    }
    scansRing = !open.isEmpty();
    usesIndex = scansRing && restrictions.restricts(Role.PARTITION_KEY);
    if (usesIndex && !hasUsableIndex) {
      throw invalid(
          "Partition key parts: %s must be restricted as other parts are"
              .formatted(Joiner.on(", ").join(open)));
    }
  }

  /** Only an index lets a column be restricted that does not follow a run of = and IN. */
  private void checkClustering(ResultColumns selection) {
    CqlColumn firstOpen = null;
    boolean hasChoices = false;
    boolean hasRange = false;
    for (CqlColumn column : view.clustering()) {
      Restriction restriction = restrictions.firstOn(column);
      Operator operator = restriction == null ? null : restriction.operator();
      if (restriction != null
          && restriction.column().equals(column)
          && (firstOpen != null || restriction.operator().isContains())) {
        if (!hasUsableIndex) {
          throw outOfTurn(column, firstOpen);
        }
        usesIndex = true;
      }
      hasChoices |= operator == Operator.IN;
      hasRange |= operator != null && operator.isBound();
      if (firstOpen == null && operator != Operator.EQUAL && operator != Operator.IN) {
        firstOpen = column;
      }
    }
    if (hasChoices && !hasRange && selection.columns().stream().anyMatch(CqlColumn::isMultiCell)) {
      throw invalid(
          "Cannot restrict clustering columns by IN relations when a collection is selected by the query");
    }
  }

  private RequestException outOfTurn(CqlColumn column, @Nullable CqlColumn preceding) {
    if (preceding == null) {
      return invalid(
          "Cannot restrict clustering columns by a CONTAINS relation without a secondary index");
    }
    return invalid(
        (restrictions.firstOn(preceding) == null
                ? "PRIMARY KEY column \"%s\" cannot be restricted as preceding column \"%s\" is not restricted"
                : "Clustering column \"%s\" cannot be restricted (preceding column \"%s\" is restricted by a non-EQ relation)")
            .formatted(column, preceding));
  }

  private void discountSlicedColumns() {
    boolean afterRange = false;
    for (CqlColumn column : view.clustering()) {
      Restriction restriction = restrictions.firstOn(column);
      if (restriction == null
          || restriction.operator().isContains()
          || (afterRange && restriction.column().equals(column))) {
        return;
      }
      if (!(usesIndex && hasUsableIndex(column))) {
        filtered.remove(column);
        afterRange = restriction.operator().isBound();
      }
    }
  }
}
