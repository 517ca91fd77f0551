package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CollectionFormat;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.CollectionValues;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.collection.CollectionType;

/**
 * One test of an IF clause.
 *
 * @param selector the index or key of the element that is tested, or null for the whole column
 * @param type of what is tested
 */
record ColumnCondition(
    CqlColumn column,
    @Nullable Expression selector,
    DataType type,
    Operator operator,
    Choices operands) {

  static ColumnCondition plan(Write.Condition condition, Scope scope) {
    CqlColumn column = scope.column(condition.subject().column(), "Unknown identifier %s");
    ColumnSpec tested = scope.spec(column);
    Expression selector = null;
    Term key = condition.subject().key();
    if (key != null) {
      if (!(column.type() instanceof CollectionType collection)) {
        throw invalid("Invalid element access syntax for non-collection column " + column);
      }
      if (collection.kind() == CollectionType.Kind.SET) {
        throw invalid("Invalid element access syntax for set column " + column);
      }
      selector = scope.plan(key, CollectionValues.selectorSpec(tested, collection));
      tested = CollectionValues.valueSpec(tested, collection);
    }
    Choices operands = scope.planOperand(condition.operator(), condition.operand(), tested);
    if (column.isInPrimaryKey()) {
      throw invalid("PRIMARY KEY column '" + column + "' cannot have IF conditions");
    }
    return new ColumnCondition(column, selector, tested.type(), condition.operator(), operands);
  }

  boolean holdsFor(TableRow row, Execution execution) {
    Bytes stored =
        selector == null
            ? row.value(column, CollectionFormat.NATIVE)
            : element(row, selector, execution);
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
    if (stored == null && type instanceof CollectionType collection) {
      return passes(CollectionFormat.NATIVE.pack(List.of(), collection), operand);
    }
    return stored == null
        ? operator == Operator.NOT_EQUAL
        : operator.accepts(type.compare(stored, operand));
  }

  private @Nullable Bytes element(TableRow row, Expression key, Execution execution) {
    CollectionType collection = (CollectionType) column.type();
    List<Cell> elements = row.elements(column);
    if (collection.kind() == CollectionType.Kind.LIST) {
      int index = WriteSettings.number(key, execution, "for list index").intAt(0);
      if (index < 0) {
        throw invalid("Invalid negative list index " + index);
      }
      return index < elements.size() ? elements.get(index).value() : null;
    }
    Bytes wanted = key.require(execution, "Invalid null value for ", "map element access");
    int place =
        Collections.binarySearch(
            Lists.transform(elements, TableRow::nameOfElement), wanted, collection.nameType());
    return place < 0 ? null : elements.get(place).value();
  }
}
