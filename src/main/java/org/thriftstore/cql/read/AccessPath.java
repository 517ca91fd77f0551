package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.IndexDefinition;

/**
 * How a query finds its rows: by key, by scanning the ring, or through an index. It refuses, as
 * Cassandra 2.1 does, the WHERE clauses that none of those can serve.
 */
final class AccessPath {
  private final CqlView view;
  private final Restrictions restrictions;
  private final boolean hasUsableIndex;

  /** The restricted columns that neither the key nor a slice accounts for. */
  private final Set<CqlColumn> filtered;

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
    usesIndex |= restrictions.restricts(Role.REGULAR) || restrictions.restricts(Role.STATIC);
    if (usesIndex && hasKeyChoices) {
      throw invalid(
          "Select on indexed columns and with IN clause for the PRIMARY KEY are not supported");
    }
    if (usesIndex && selection.hasOnlyStatics()) {
      throw invalid("Queries using 2ndary indexes don't support selecting only static columns");
    }
  }

  /** Whether the partitions are a stretch of the ring, and not a list of keys. */
  boolean scansRing() {
    return scansRing;
  }

  /** Whether the partition key ends in IN. */
  boolean hasKeyChoices() {
    return hasKeyChoices;
  }

  boolean usesIndex() {
    return usesIndex;
  }

  boolean needsFiltering() {
    if (!scansRing && !usesIndex) {
      return false;
    }
    if (filtered.size() != 1) {
      return !filtered.isEmpty() || restrictions.restricts(Role.CLUSTERING);
    }
    CqlColumn column = filtered.iterator().next();
    return column.isMultiCell() && restrictions.on(column).size() > 1;
  }

  /**
   * The column to look up. Those of the primary key come last, as their indexes list every cell.
   */
  IndexLookup indexLookup() {
    List<IndexLookup> candidates = new ArrayList<>();
    for (Index index : view.table().indexes()) {
      for (CqlColumn column : restrictions.columns()) {
        for (Restriction restriction : restrictions.on(column)) {
          // Outside the primary key, IN has just one choice.
          boolean isOneChoice = restriction.operator() == Operator.IN && !column.isInPrimaryKey();
          if (index.column().name().equals(column.storedName())
              && (isOneChoice || indexServes(column, restriction))) {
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
        "No secondary indexes on the restricted columns support the provided operators: "
            + restrictions.all().stream()
                .filter(it -> it.column().index() != null && !it.isOnToken())
                .map(it -> "'" + it.column() + " " + it.operator() + " <value>'")
                .collect(Collectors.joining(", ")));
  }

  private boolean hasUsableIndex(CqlColumn column) {
    return restrictions.on(column).stream().anyMatch(it -> indexServes(column, it));
  }

  private static boolean indexServes(CqlColumn column, Restriction restriction) {
    IndexDefinition index = column.index();
    if (index == null || restriction.isOnToken()) {
      return false;
    }
    if (!column.isMultiCell()) {
      return restriction.operator() == Operator.EQUAL;
    }
    return index.options().containsKey(IndexDefinition.MAP_KEYS_OPTION)
        == (restriction.operator() == Operator.CONTAINS_KEY);
  }

  private void checkPartitionKey() {
    List<CqlColumn> key = view.partitionKey();
    for (CqlColumn column : key) {
      Restriction restriction = restrictions.firstOn(column);
      int position = column.position();
      if (position > 0
          && (restriction == null) != (restrictions.firstOn(key.get(position - 1)) == null)) {
        if (!hasUsableIndex) {
          throw invalid(
              restriction == null
                  ? "Partition key part %s must be restricted since preceding part is"
                      .formatted(column)
                  : ("Partitioning column \"%s\" cannot be restricted because the preceding column"
                          + " (\"%s\") is either not restricted or is restricted by a non-EQ"
                          + " relation")
                      .formatted(column, key.get(position - 1)));
        }
        usesIndex = true;
        scansRing = true;
        return;
      }
      if (restriction == null || restriction.isOnToken()) {
        scansRing = true;
      } else if (restriction.operator().isBound()) {
        throw invalid(Restrictions.ONLY_EQUALITY_ON_KEY);
      } else if (restriction.operator() == Operator.IN) {
        if (position < key.size() - 1) {
          throw invalid(
              ("Partition KEY part %s cannot be restricted by IN relation (only the last part of"
                      + " the partition key can)")
                  .formatted(column));
        }
        hasKeyChoices = true;
      }
    }
  }

  private void checkClustering(ResultColumns selection) {
    List<CqlColumn> clustering = view.clustering();
    boolean prefixIsFixed = true;
    for (CqlColumn column : clustering) {
      Restriction restriction = restrictions.firstOn(column);
      if (restriction == null) {
        prefixIsFixed = false;
      } else if (restriction.column().equals(column)) {
        if (!prefixIsFixed) {
          if (!hasUsableIndex) {
            throw outOfTurn(column, clustering.get(column.position() - 1));
          }
          usesIndex = true;
          return;
        }
        if (restriction.operator() == Operator.IN) {
          checkChoices(restriction, selection);
        }
        prefixIsFixed = restriction.operator() == Operator.EQUAL;
      }
    }
  }

  private void checkChoices(Restriction restriction, ResultColumns selection) {
    CqlColumn column = restriction.column();
    if (!restriction.isMultiColumn() && column.position() < view.clustering().size() - 1) {
      throw invalid(
          "Clustering column \"%s\" cannot be restricted by an IN relation".formatted(column));
    }
    if (selection.columns().stream().anyMatch(CqlColumn::isMultiCell)) {
      throw invalid(
          "Cannot restrict column \"%s\" by IN relation as a collection is selected by the query"
              .formatted(column));
    }
  }

  private RequestException outOfTurn(CqlColumn column, CqlColumn preceding) {
    Restriction restriction = restrictions.firstOn(preceding);
    String reason = "not restricted";
    if (restriction != null) {
      reason =
          restriction.operator() == Operator.IN
              ? "restricted by an IN tuple notation"
              : "restricted by a non-EQ relation";
    }
    return invalid(
        "PRIMARY KEY column \"%s\" cannot be restricted (preceding column \"%s\" is %s)"
            .formatted(column, preceding, reason));
  }

  private void discountSlicedColumns() {
    boolean afterRange = false;
    for (CqlColumn column : view.clustering()) {
      Restriction restriction = restrictions.firstOn(column);
      if (restriction == null || (afterRange && restriction.column().equals(column))) {
        return;
      }
      if (!(usesIndex && hasUsableIndex(column))) {
        filtered.remove(column);
        afterRange = restriction.operator().isBound();
      }
    }
  }
}
