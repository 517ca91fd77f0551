package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.version2.Cql2Syntax.Comparison;
import org.thriftstore.db.columns.ColumnSelection;
import org.thriftstore.db.columns.RangeReads;
import org.thriftstore.db.columns.RingArc;
import org.thriftstore.db.columns.RowFilter;
import org.thriftstore.db.columns.RowSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;

/** The rows that a SELECT names: by their keys, or along the ring with perhaps an index. */
final class Cql2Where {
  private final Cql2Table table;
  private final Cql2Syntax.Query query;
  private final Set<Bytes> keys = new LinkedHashSet<>();
  private final @Nullable RowFilter filter;
  private @Nullable Comparison start;
  private @Nullable Comparison end;

  Cql2Where(Cql2Table table, Cql2Syntax.Query query) {
    this.table = table;
    this.query = query;
    List<RowFilter.Expression> expressions = new ArrayList<>();
    for (Comparison comparison : query.comparisons()) {
      if (table.namesKey(comparison.name())) {
        switch (comparison.operator()) {
          case EQ -> keys.add(table.key(comparison.value()));
          case GT, GTE -> start = comparison;
          case LT, LTE -> end = comparison;
        }
      } else {
        Bytes name = table.name(comparison.name());
        expressions.add(
            new RowFilter.Expression(
                name, comparison.operator(), table.value(name, comparison.value())));
      }
    }
    filter = expressions.isEmpty() ? null : new RowFilter(table.thrift(), expressions);
    check();
    if (query.keys() != null) {
      keys.addAll(table.keys(query.keys()));
    }
  }

  private void check() {
    if (start == null && end != null) {
      throw invalid("Key range clauses must include a start key (i.e. KEY > term)");
    }
    if (start != null && !keys.isEmpty()) {
      throw invalid("You cannot combine key range and by-key clauses in a SELECT");
    }
    if (end != null && filter != null) {
      throw invalid("You cannot combine key range and by-column clauses in a SELECT");
    }
    if (keys.size() > 1) {
      throw invalid("You cannot use more than one KEY = in a SELECT");
    }
    if (filter != null && !filter.isIndexed()) {
      throw invalid("No indexed columns present in by-columns clause with \"equals\" operator");
    }
  }

  boolean isByKey() {
    return !keys.isEmpty();
  }

  /** As in Cassandra, rows that are named by key are subject to neither LIMIT nor a filter. */
  void read(ColumnSelection selection, Partitioner partitioner, RowSink sink) {
    if (isByKey()) {
      selection.readEach(List.copyOf(keys), query.consistency(), sink);
      return;
    }
    RowRange closed = RingArc.ofKeys(partitioner, keyOf(start), keyOf(end)).pieces().get(0);
    RingArc arc =
        new RingArc(List.of(new RowRange(bound(closed.start(), start), bound(closed.end(), end))));
    if (query.limit() == 0) {
      return;
    }
    RangeReads reads = new RangeReads(table.thrift(), arc, query.limit(), query.consistency());
    if (filter == null) {
      reads.rows(selection, sink);
    } else {
      reads.matchingRows(filter, selection, sink);
    }
  }

  private Bytes keyOf(@Nullable Comparison limit) {
    return limit == null ? Bytes.EMPTY : table.key(limit.value());
  }

  private static RowRange.@Nullable Bound bound(
      RowRange.@Nullable Bound closed, @Nullable Comparison limit) {
    if (closed == null || limit == null) {
      return null;
    }
    boolean inclusive =
        limit.operator() == RowFilter.Operator.GTE || limit.operator() == RowFilter.Operator.LTE;
    return new RowRange.Bound(closed.token(), closed.key(), inclusive);
  }
}
