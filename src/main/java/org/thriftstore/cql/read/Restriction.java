package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.CollectionValues;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Relation;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;

/**
 * A planned relation.
 *
 * @param operands gives the values that the columns are compared with, in the columns' order; after
 *     IN there is such a list for each choice, and for a map's entry it is the key and the value
 */
record Restriction(
    Relation.Subject subject,
    List<CqlColumn> columns,
    Operator operator,
    Function<Execution, List<List<Bytes>>> operands) {

  static Restriction plan(Relation relation, List<CqlColumn> columns, Scope scope) {
    Function<Execution, List<List<Bytes>>> operands;
    if (relation.subject() == Relation.Subject.COLUMNS) {
      operands = new TupleOperands(columns, scope).plan(relation);
    } else if (relation.operator() == Operator.CONTAINS_ENTRY) {
      operands = planEntry(((Term.Tuple) relation.operand()).items(), columns.get(0), scope);
    } else {
      operands = planValues(relation, columns.get(0), scope);
    }
    return new Restriction(relation.subject(), columns, relation.operator(), operands);
  }

  CqlColumn column() {
    return columns.get(0);
  }

  /** The operand of any operator but IN. */
  List<Bytes> operand(Execution execution) {
    return operands.apply(execution).get(0);
  }

  /** Whether a row passes. A column with no value passes no test. */
  Predicate<TableRow> bind(Execution execution) {
    List<List<Bytes>> choices = operands.apply(execution);
    if (operator.isContains()) {
      return row -> contains(row, choices.get(0));
    }
    return row -> choices.stream().anyMatch(choice -> passes(row, choice));
  }

  private boolean passes(TableRow row, List<Bytes> operand) {
    int order = 0;
    for (int i = 0; i < columns.size() && order == 0; i++) {
      Bytes value = row.value(columns.get(i), CollectionFormat.NATIVE);
      if (value == null) {
        return false;
      }
      order = columns.get(i).type().unreversed().compare(value, operand.get(i));
    }
    return operator.accepts(order);
  }

  private boolean contains(TableRow row, List<Bytes> wanted) {
    CollectionType type = (CollectionType) column().type().unreversed();
    List<Bytes> parts = row.parts(column());
    int step = type.parameters().size();
    for (int i = operator == Operator.CONTAINS ? step - 1 : 0; i < parts.size(); i += step) {
      if (type.partType(i).compare(parts.get(i), wanted.get(0)) == 0
          && (wanted.size() == 1
              || type.valueType().compare(parts.get(i + 1), wanted.get(1)) == 0)) {
        return true;
      }
    }
    return false;
  }

  private static Function<Execution, List<List<Bytes>>> planEntry(
      List<Term> entry, CqlColumn column, Scope scope) {
    CollectionType type = (CollectionType) column.type();
    Expression key = scope.plan(entry.get(0), CollectionValues.keySpec(scope.spec(column), type));
    Expression value =
        scope.plan(entry.get(1), CollectionValues.valueSpec(scope.spec(column), type));
    String refusal = "Unsupported null value for map-entry equality on ";
    return execution ->
        List.of(
            List.of(
                key.require(execution, refusal, column),
                value.require(execution, refusal, column)));
  }

  private static Function<Execution, List<List<Bytes>>> planValues(
      Relation relation, CqlColumn column, Scope scope) {
    boolean onToken = relation.subject() == Relation.Subject.TOKEN;
    ColumnSpec receiver =
        onToken ? scope.spec("partition key token", scope.tokenType()) : scope.spec(column);
    if (relation.operator().isContains()
        && column.type().unreversed() instanceof CollectionType type) {
      receiver =
          relation.operator() == Operator.CONTAINS_KEY
              ? CollectionValues.keySpec(receiver, type)
              : CollectionValues.valueSpec(receiver, type);
    }
    Choices choices = scope.planOperand(relation.operator(), relation.operand(), receiver);
    return execution -> {
      List<@Nullable Bytes> values = choices.evaluate(execution);
      List<List<Bytes>> operands = new ArrayList<>(values.size());
      for (Bytes value : values) {
        if (value == null) {
          throw invalid(onToken ? "Invalid null token value" : nullRefusal(column) + column);
        }
        operands.add(List.of(value));
      }
      return operands;
    };
  }

  static String nullRefusal(CqlColumn column) {
    return column.isInPrimaryKey()
        ? "Invalid null value in condition for column "
        : "Unsupported null value for indexed column ";
  }
}
