package org.thriftstore.cql.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Combinations;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Token;

/** Turns the restrictions on the partition key into keys or a stretch of the ring. */
final class Partitions {
  private final CellLayout layout;
  private final List<List<Restriction>> byKeyPart;
  private final List<Restriction> onToken;

  Partitions(CellLayout layout, Restrictions restrictions) {
    this.layout = layout;
    this.byKeyPart = layout.view().partitionKey().stream().map(restrictions::on).toList();
    this.onToken = restrictions.onToken();
  }

  /** The keys of a query that gives every part, without repeats and in their type's order. */
  List<Bytes> keys(Execution execution) {
    List<List<List<Bytes>>> parts = new ArrayList<>(byKeyPart.size());
    byKeyPart.forEach(part -> parts.add(part.get(0).operands().apply(execution)));
    List<Bytes> keys = Combinations.keys(parts, layout);
    if (onToken.isEmpty()) {
      return keys;
    }
    Partitioner partitioner = execution.session().database().partitioner();
    RowRange range = tokenRange(execution);
    return keys.stream()
        .filter(key -> range != null && range.contains(partitioner.tokenOf(key), key))
        .toList();
  }

  /** The stretch between the tokens, or null if it is empty. The least token leaves a side open. */
  @Nullable RowRange tokenRange(Execution execution) {
    Partitioner partitioner = execution.session().database().partitioner();
    RowRange.Bound start = null;
    RowRange.Bound end = null;
    for (Restriction restriction : onToken) {
      Bytes value = restriction.operand(execution).get(0);
      Token token = value.isEmpty() ? Token.MINIMUM : partitioner.fromValue(value);
      if (!token.isMinimum()) {
        Operator operator = restriction.operator();
        RowRange.Bound bound = RowRange.Bound.atToken(token, operator.accepts(0));
        start = operator.isUpperBound() ? start : bound;
        end = operator.isLowerBound() ? end : bound;
      }
    }
    boolean isEmpty =
        start != null
            && end != null
            && start.token().compareTo(end.token())
                >= (start.inclusive() && end.inclusive() ? 1 : 0);
    return isEmpty ? null : new RowRange(start, end);
  }
}
