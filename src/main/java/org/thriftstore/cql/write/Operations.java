package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.CollectionValues;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Term;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.cql.syntax.Write.Assignment;
import org.thriftstore.cql.syntax.Write.Assignment.Action;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.CollectionType.Kind;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.tuple.UserType;

/** Plans assignments and deletions. One whose value is left unset does nothing. */
final class Operations {
  private final Scope scope;

  Operations(Scope scope) {
    this.scope = scope;
  }

  Operation assign(CqlColumn column, Assignment assignment) {
    Term key = assignment.target().key();
    Term value = assignment.value();
    Name field = assignment.target().field();
    if (field != null) {
      return setField(column, field, value);
    }
    if (key != null) {
      return setElement(column, key, value);
    }
    return switch (assignment.action()) {
      case SET -> set(column, scope.plan(value, scope.spec(column)));
      case ADD, SUBTRACT -> addOrSubtract(column, value, assignment.action() == Action.ADD);
      case PREPEND -> prepend(column, value);
    };
  }

  static Operation set(CqlColumn column, Expression value) {
    if (column.type().isCounter()) {
      throw invalid(
          ("Cannot set the value of counter column %s (counters can only be"
                  + " incremented/decremented, not set)")
              .formatted(column));
    }
    if (!column.isMultiCell()) {
      return withValue(column, value, (row, bytes) -> row.set(column, bytes));
    }
    if (!(column.type() instanceof CollectionType type)) {
      return withValue(column, value, (row, bytes) -> setFields(row, column, bytes));
    }
    return withParts(
        column,
        type,
        value,
        (row, parts) -> {
          row.clearElements(column);
          addParts(row, column, type, parts);
        });
  }

  private static void setFields(RowChanges row, CqlColumn column, @Nullable Bytes value) {
    row.clearElements(column);
    List<@Nullable Bytes> fields =
        ((UserType) column.type()).split(value == null ? Bytes.EMPTY : value);
    for (int place = 0; place < fields.size(); place++) {
      if (fields.get(place) != null) {
        row.setElement(column, UserType.elementName(place), fields.get(place));
      }
    }
  }

  private Operation setField(CqlColumn column, Name field, Term term) {
    if (!(column.type() instanceof UserType type) || !type.isMultiCell()) {
      throw wrongColumn(
          column + "." + field + " = " + term,
          column.type() instanceof UserType ? "frozen UDT" : "non-UDT",
          column);
    }
    int place = type.placeOf(field.text());
    return withValue(
        column,
        scope.plan(term, CollectionValues.fieldSpec(scope.spec(column), type, place)),
        (row, value) -> row.setElement(column, UserType.elementName(place), value));
  }

  Operation delete(CqlColumn column, Write.Element target) {
    Term key = target.key();
    if (target.field() != null) {
      return setField(column, target.field(), new Term.Null());
    }
    if (key == null) {
      return new Operation(
          column,
          column.isMultiCell() ? row -> row.deleteElements(column) : row -> row.set(column, null));
    }
    if (!(column.type() instanceof CollectionType type) || !type.isMultiCell()) {
      throw invalid(
          "Invalid deletion operation for %s column %s"
              .formatted(describe(column, "non collection"), column));
    }
    Expression selector = scope.plan(key, CollectionValues.selectorSpec(scope.spec(column), type));
    return new Operation(
        column, row -> writeElement(row, column, type, selector, null, "delete an element from"));
  }

  private Operation setElement(CqlColumn column, Term key, Term term) {
    String text = column + "[" + key + "] = " + term;
    if (!(column.type() instanceof CollectionType type) || !type.isMultiCell()) {
      throw wrongColumn(text, describe(column, "non collection"), column);
    }
    if (type.kind() == Kind.SET) {
      throw wrongColumn(text, "set", column);
    }
    ColumnSpec spec = scope.spec(column);
    Expression selector = scope.plan(key, CollectionValues.selectorSpec(spec, type));
    return withValue(
        column,
        scope.plan(term, CollectionValues.valueSpec(spec, type)),
        (row, value) -> writeElement(row, column, type, selector, value, "set an element on"));
  }

  private static void writeElement(
      RowChanges row,
      CqlColumn column,
      CollectionType type,
      Expression selector,
      @Nullable Bytes value,
      String attempt) {
    if (value != null) {
      CollectionValues.checkedLength(value);
    }
    if (type.kind() != Kind.LIST) {
      String what = type.kind() == Kind.MAP ? "map key" : "set element";
      row.setElement(column, selector.require(row.execution(), "Invalid null ", what), value);
      return;
    }
    int index = WriteSettings.number(selector, row.execution(), "for list index").intAt(0);
    List<Cell> items = row.itemsOf(column);
    if (items.isEmpty()) {
      throw invalid("Attempted to " + attempt + " a list which is null");
    }
    if (index < 0 || index >= items.size()) {
      throw invalid("List index %d out of bound, list has size %d".formatted(index, items.size()));
    }
    row.write(items.get(index).name(), value);
  }

  private Operation addOrSubtract(CqlColumn column, Term term, boolean adds) {
    if (column.type() instanceof CollectionType type && type.isMultiCell()) {
      return adds
          ? withParts(
              column,
              type,
              scope.plan(term, scope.spec(column)),
              (row, parts) -> addParts(row, column, type, parts))
          : remove(column, type, term);
    }
    Expression amount = scope.plan(term, scope.spec(column));
    if (!column.type().isCounter()) {
      String text = column + " = " + column + (adds ? " + " : " - ") + term;
      throw wrongColumn(text, describe(column, "non counter"), column);
    }
    return withValue(column, amount, (row, bytes) -> row.increment(column, delta(bytes, adds)));
  }

  private static long delta(@Nullable Bytes amount, boolean adds) {
    if (amount == null || amount.isEmpty()) {
      throw invalid("Invalid null value for counter increment");
    }
    long number = amount.longAt(0);
    if (!adds && number == Long.MIN_VALUE) {
      throw invalid(
          "The negation of %d overflows supported counter precision (signed 8 bytes integer)"
              .formatted(number));
    }
    return adds ? number : -number;
  }

  private Operation remove(CqlColumn column, CollectionType type, Term term) {
    CollectionType operandType = type.kind() == Kind.MAP ? new SetType(type.nameType()) : type;
    ColumnSpec spec = scope.spec(column);
    Expression operand =
        scope.plan(
            term,
            type.kind() == Kind.MAP ? spec.renamed(column.name(), operandType.frozen()) : spec);
    return withParts(
        column,
        operandType,
        operand,
        (row, parts) -> {
          if (type.kind() != Kind.LIST) {
            parts.forEach(name -> row.setElement(column, name, null));
            return;
          }
          Set<Bytes> unwanted = new HashSet<>(parts);
          for (Cell item : row.itemsOf(column)) {
            if (unwanted.contains(item.value())) {
              row.write(item.name(), null);
            }
          }
        });
  }

  private Operation prepend(CqlColumn column, Term term) {
    Expression items = scope.plan(term, scope.spec(column));
    if (!(column.type() instanceof ListType type) || !type.isMultiCell()) {
      throw wrongColumn(
          column + " = " + term + " + " + column,
          column.type() instanceof ListType ? "frozen list" : "non list",
          column);
    }
    return withParts(
        column,
        type,
        items,
        (row, parts) -> {
          for (Bytes item : Lists.reverse(parts)) {
            row.setElement(column, row.execution().timeUuids().nextForPrepend(), item);
          }
        });
  }

  private static void addParts(
      RowChanges row, CqlColumn column, CollectionType type, List<Bytes> parts) {
    for (List<Bytes> entry : Lists.partition(parts, type.parameters().size())) {
      switch (type.kind()) {
        case SET -> row.setElement(column, entry.get(0), Bytes.EMPTY);
        case LIST -> row.setElement(column, row.execution().timeUuids().next(), entry.get(0));
        case MAP -> row.setElement(column, entry.get(0), entry.get(1));
      }
    }
  }

  private interface ValueEffect {
    void apply(RowChanges row, @Nullable Bytes value);
  }

  private static Operation withValue(CqlColumn column, Expression value, ValueEffect effect) {
    return new Operation(
        column,
        row -> {
          if (!value.isUnset(row.execution())) {
            effect.apply(row, value.evaluate(row.execution()));
          }
        });
  }

  /** A null collection is an empty one. */
  private static Operation withParts(
      CqlColumn column,
      CollectionType type,
      Expression collection,
      BiConsumer<RowChanges, List<Bytes>> effect) {
    return withValue(
        column,
        collection,
        (row, value) -> effect.accept(row, value == null ? List.of() : type.split(value)));
  }

  private static String describe(CqlColumn column, String otherwise) {
    return column.type() instanceof CollectionType ? "frozen collection" : otherwise;
  }

  private static RequestException wrongColumn(String operation, String kind, CqlColumn column) {
    return invalid("Invalid operation (%s) for %s column %s".formatted(operation, kind, column));
  }
}
