package org.thriftstore.cql.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.thriftstore.cql.plan.Combinations;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.composite.Composites.End;

/** Turns the restrictions on the leading clustering columns into ranges of cell names. */
final class ClusteringRanges {
  private final CellLayout layout;
  private final DataType comparator;

  /** Those with = or IN. */
  private final List<Restriction> equalities = new ArrayList<>();

  /** What follows the equalities: nothing, or the bounds of a range. */
  private final List<Restriction> last;

  /** What a table that has no clustering columns always reads. */
  private final List<NameRange> wholePartition;

  ClusteringRanges(CellLayout layout, Restrictions restrictions) {
    this.layout = layout;
    this.comparator = layout.table().comparator();
    List<CqlColumn> clustering = layout.view().clustering();
    List<Restriction> next = List.of();
    for (int position = 0; position < clustering.size(); ) {
      next = restrictions.on(clustering.get(position));
      if (next.isEmpty()
          || next.get(0).operator().isBound()
          || next.get(0).operator().isContains()) {
        break;
      }
      equalities.add(next.get(0));
      position += next.get(0).columns().size();
      next = List.of();
    }
    last = next.stream().filter(it -> it.operator().isBound()).toList();
    // The cells that a Thrift client added beside the declared ones may be many, and are not shown.
    wholePartition =
        layout.table().layout() == Layout.FLAT
            ? Slice.ofNames(
                    Lists.transform(layout.view().regulars(), CqlColumn::storedName), comparator)
                .ranges()
            : Slice.ALL.ranges();
  }

  /** The bounds on columns of mixed order, which no one range of names can express. */
  List<Restriction> inexactBounds() {
    return last.stream().filter(ClusteringRanges::isInexact).toList();
  }

  /** Whether every clustering column has = or IN, so that each range is one row. */
  boolean namesRows() {
    return equalities.stream().mapToInt(it -> it.columns().size()).sum()
        == layout.view().clustering().size();
  }

  /** The ranges, which are disjoint and in comparator order. */
  List<NameRange> bind(Execution execution) {
    if (equalities.isEmpty() && last.isEmpty()) {
      return wholePartition;
    }
    List<List<List<Bytes>>> parts = new ArrayList<>(equalities.size());
    equalities.forEach(equality -> parts.add(equality.operands().apply(execution)));
    List<List<Bytes>> prefixes = Combinations.of(parts);
    if (prefixes.size() == 1) {
      return within(prefixes.get(0), execution);
    }
    Map<Bytes, NameRange> byStart = new TreeMap<>(comparator);
    for (List<Bytes> prefix : prefixes) {
      within(prefix, execution).forEach(range -> byStart.put(range.start(), range));
    }
    return List.copyOf(byStart.values());
  }

  private List<NameRange> within(List<Bytes> prefix, Execution execution) {
    if (last.isEmpty()) {
      return namesNothing(prefix) ? List.of() : List.of(layout.rows(prefix));
    }
    return between(prefix, execution);
  }

  /** What is left of the ranges beyond a name, in the direction of the read. */
  List<NameRange> beyond(List<NameRange> ranges, Bytes name, boolean reversed) {
    List<NameRange> rest = new ArrayList<>();
    for (NameRange range : ranges) {
      NameRange left = range;
      if (reversed && (range.end().isEmpty() || comparator.compare(name, range.end()) <= 0)) {
        left = new NameRange(range.start(), range.startInclusive(), name, false);
      } else if (!reversed
          && (range.start().isEmpty() || comparator.compare(name, range.start()) >= 0)) {
        left = new NameRange(name, false, range.end(), range.endInclusive());
      }
      if (holdsNames(left)) {
        rest.add(left);
      }
    }
    return rest;
  }

  private List<NameRange> between(List<Bytes> prefix, Execution execution) {
    NameRange range = layout.rows(prefix);
    for (Restriction bound : last) {
      Operator operator = bound.operator();
      List<Bytes> operand = bound.operand(execution);
      if (namesNothing(operand)) {
        if (operator.isUpperBound()) {
          return List.of();
        }
        continue;
      }
      boolean inexact = isInexact(bound);
      boolean inclusive = inexact || operator.accepts(0);
      List<Bytes> values = concat(prefix, inexact ? operand.subList(0, 1) : operand);
      if (operator.isLowerBound() != isDescending(bound.column())) {
        Bytes start = layout.bound(values, inclusive ? End.BEFORE : End.AFTER);
        range = new NameRange(start, inclusive, range.end(), range.endInclusive());
      } else {
        Bytes end = layout.bound(values, inclusive ? End.AFTER : End.BEFORE);
        range = new NameRange(range.start(), range.startInclusive(), end, inclusive);
      }
    }
    return holdsNames(range) ? List.of(range) : List.of();
  }

  /** Where a clustering value is the whole name, no cell has the empty value. */
  private boolean namesNothing(List<Bytes> values) {
    return !layout.view().isCompound() && values.get(0).isEmpty();
  }

  private boolean holdsNames(NameRange range) {
    return range.start().isEmpty()
        || range.end().isEmpty()
        || comparator.compare(range.start(), range.end())
            < (range.startInclusive() && range.endInclusive() ? 1 : 0);
  }

  private static boolean isInexact(Restriction restriction) {
    return restriction.operator().isBound()
        && restriction.columns().stream()
            .anyMatch(column -> isDescending(column) != isDescending(restriction.column()));
  }

  static boolean isDescending(CqlColumn column) {
    return column.type() instanceof ReversedType;
  }

  private static List<Bytes> concat(List<Bytes> prefix, List<Bytes> rest) {
    return Stream.concat(prefix.stream(), rest.stream()).toList();
  }
}
