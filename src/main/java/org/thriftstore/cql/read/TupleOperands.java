package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Joiner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Relation;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.tuple.TupleType;

/** Plans what several clustering columns are compared with. */
final class TupleOperands {
  private final List<CqlColumn> columns;
  private final Scope scope;
  private final String names;
  private final TupleType type;
  private final ColumnSpec receiver;

  TupleOperands(List<CqlColumn> columns, Scope scope) {
    this.columns = columns;
    this.scope = scope;
    this.names = Joiner.on(',').join(columns);
    this.type = new TupleType(columns.stream().map(CqlColumn::type).toList());
    this.receiver = scope.spec("(" + names + ")", type);
  }

  /** Gives one tuple or, after IN, one for each choice. */
  Function<Execution, List<List<Bytes>>> plan(Relation relation) {
    boolean hasChoices = relation.operator() == Operator.IN;
    if (hasChoices && relation.operand() instanceof Term.Marker marker) {
      Choices choices = scope.markers().planChoices(marker, receiver, names);
      return execution -> choices.evaluate(execution).stream().map(this::split).toList();
    }
    List<Term> terms =
        hasChoices ? ((Term.Tuple) relation.operand()).items() : List.of(relation.operand());
    List<Function<Execution, List<Bytes>>> tuples = terms.stream().map(this::planTuple).toList();
    return execution -> tuples.stream().map(tuple -> tuple.apply(execution)).toList();
  }

  private Function<Execution, List<Bytes>> planTuple(Term term) {
    if (term instanceof Term.Marker) {
      Expression whole = scope.plan(term, receiver);
      return execution -> split(whole.evaluate(execution));
    }
    if (!(term instanceof Term.Tuple tuple)) {
      throw invalid("Expected a value tuple for %s, but got %s".formatted(receiver.name(), term));
    }
    checkSize(tuple.items().size(), tuple);
    List<Expression> parts = new ArrayList<>();
    for (CqlColumn column : columns) {
      parts.add(scope.plan(tuple.items().get(parts.size()), scope.spec(column)));
    }
    return execution -> {
      List<Bytes> values = new ArrayList<>(columns.size());
      for (CqlColumn column : columns) {
        values.add(
            parts.get(values.size()).require(execution, Restriction.nullRefusal(column), column));
      }
      return values;
    };
  }

  private List<Bytes> split(@Nullable Bytes tuple) {
    if (tuple == null) {
      throw invalid("Invalid null value in condition for columns " + receiver.name());
    }
    List<Bytes> values = new ArrayList<>();
    for (Bytes value : type.split(tuple)) {
      if (value == null) {
        throw invalid("Invalid null value in condition for columns " + receiver.name());
      }
      values.add(value);
    }
    checkSize(values.size(), tuple);
    return values;
  }

  private void checkSize(int size, Object tuple) {
    if (size != columns.size()) {
      throw invalid(
          "Expected %d elements in value tuple, but got %d: %s"
              .formatted(columns.size(), size, tuple));
    }
  }
}
