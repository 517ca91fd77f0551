package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CollectionFormat;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.CollectionValues;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Relation;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.collection.CollectionType;

/**
 * A planned relation.
 *
 * @param operands gives the values that the columns are compared with, in the columns' order; after
 *     IN there is such a list for each choice
 */
record Restriction(
    Relation.Subject subject,
    List<CqlColumn> columns,
    Operator operator,
    Function<Execution, List<List<Bytes>>> operands) {

  static Restriction plan(Relation relation, List<CqlColumn> columns, Scope scope) {
    Function<Execution, List<List<Bytes>>> operands =
        relation.subject() == Relation.Subject.COLUMNS
            ? new TupleOperands(columns, scope).plan(relation)
            : planValues(relation, columns.get(0), scope);
    return new Restriction(relation.subject(), columns, relation.operator(), operands);
  }

  CqlColumn column() {
    return columns.get(0);
  }

  boolean isOnToken() {
    return subject == Relation.Subject.TOKEN;
  }

  boolean isMultiColumn() {
    return subject == Relation.Subject.COLUMNS;
  }

  /** The operand of any operator but IN. */
  List<Bytes> operand(Execution execution) {
    return operands.apply(execution).get(0);
  }

  /** Whether a row passes. A column with no value passes no test. */
  Predicate<TableRow> bind(Execution execution) {
    List<List<Bytes>> choices = operands.apply(execution);
    if (column().type() instanceof CollectionType type) {
      return row -> contains(row, type, choices.get(0).get(0));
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

  private boolean contains(TableRow row, CollectionType type, Bytes wanted) {
    List<Bytes> parts = row.parts(column(), type.kind());
    int step = CollectionFormat.partsPerEntry(type);
    for (int i = operator == Operator.CONTAINS_KEY ? 0 : step - 1; i < parts.size(); i += step) {
      if (CollectionValues.partType(type, i).compare(parts.get(i), wanted) == 0) {
        return true;
      }
    }
    return false;
  }

  private static Function<Execution, List<List<Bytes>>> planValues(
      Relation relation, CqlColumn column, Scope scope) {
    boolean onToken = relation.subject() == Relation.Subject.TOKEN;
    ColumnSpec receiver =
        onToken ? scope.spec("partition key token", scope.tokenType()) : scope.spec(column);
    if (column.type() instanceof CollectionType type) {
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
    return switch (column.role()) {
      case PARTITION_KEY -> "Invalid null value for partition key part ";
      case CLUSTERING -> "Invalid null value in condition for column ";
      default -> "Unsupported null value for indexed column ";
    };
  }
}
