package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.CollectionValues;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * One test of an IF clause.
 *
 * @param subject gives the column's value, or the element or field of it that is tested
 * @param type of what is tested
 */
record ColumnCondition(
    CqlColumn column, Subject subject, DataType type, Operator operator, Choices operands) {

  interface Subject {
    @Nullable Bytes in(TableRow row, Execution execution);
  }

  static ColumnCondition plan(Write.Condition condition, Scope scope) {
    CqlColumn column = scope.column(condition.subject().column(), "Unknown identifier %s");
    ColumnSpec tested = scope.spec(column);
    Subject subject = (row, execution) -> row.value(column, CollectionFormat.NATIVE);
    Name field = condition.subject().field();
    Term key = condition.subject().key();
    if (key != null) {
      if (!(column.type() instanceof CollectionType collection)) {
        throw invalid("Invalid element access syntax for non-collection column " + column);
      }
      if (collection.kind() == CollectionType.Kind.SET) {
        throw invalid("Invalid element access syntax for set column " + column);
      }
      Expression selector = scope.plan(key, CollectionValues.selectorSpec(tested, collection));
      subject = (row, execution) -> element(collection, row.parts(column), selector, execution);
      tested = CollectionValues.valueSpec(tested, collection);
    } else if (field != null) {
      if (!(column.type() instanceof UserType type)) {
        throw invalid("Invalid field selection for non-UDT column " + column);
      }
      int place = type.placeOf(field.text());
      subject =
          (row, execution) ->
              type.field(
                  Objects.requireNonNullElse(
                      row.value(column, CollectionFormat.NATIVE), Bytes.EMPTY),
                  place);
      tested = CollectionValues.fieldSpec(tested, type, place);
    }
    Choices operands = scope.planOperand(condition.operator(), condition.operand(), tested);
    if (column.isInPrimaryKey()) {
      throw invalid("PRIMARY KEY column '" + column + "' cannot have IF conditions");
    }
    return new ColumnCondition(column, subject, tested.type(), condition.operator(), operands);
  }

  boolean holdsFor(TableRow row, Execution execution) {
    Bytes stored = subject.in(row, execution);
    for (Bytes operand : operands.evaluate(execution)) {
      if (passes(stored, operand)) {
        return true;
      }
    }
    return false;
  }

  private boolean passes(@Nullable Bytes stored, @Nullable Bytes operand) {
    if (operand == null) {
      if (operator.isBound()) {
        throw invalid("Invalid comparison with null for operator \"" + operator + "\"");
      }
      return operator.accepts(stored == null ? 0 : 1);
    }
    if (stored == null && type instanceof CollectionType collection && type.isMultiCell()) {
      return passes(collection.join(List.of()), operand);
    }
    return stored == null
        ? operator == Operator.NOT_EQUAL
        : operator.accepts(type.compare(stored, operand));
  }

  private static @Nullable Bytes element(
      CollectionType type, List<Bytes> parts, Expression key, Execution execution) {
    if (type.kind() == CollectionType.Kind.LIST) {
      int index = WriteSettings.number(key, execution, "for list index").intAt(0);
      if (index < 0) {
        throw invalid("Invalid negative list index " + index);
      }
      return index < parts.size() ? parts.get(index) : null;
    }
    Bytes wanted = key.require(execution, "Invalid null value for ", "map element access");
    for (int i = 0; i < parts.size(); i += 2) {
      if (type.nameType().compare(parts.get(i), wanted) == 0) {
        return parts.get(i + 1);
      }
    }
    return null;
  }
}
