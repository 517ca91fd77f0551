package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Joiner;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Aggregate;
import org.thriftstore.cql.plan.BuiltIn;
import org.thriftstore.cql.plan.BuiltIns;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.tuple.UserType;

/** Works out how each item of a SELECT is computed, and which columns and aggregates that takes. */
final class SelectorPlanner {
  private static final String UNDEFINED = "Undefined name %s in selection clause";

  private final Scope scope;
  private final Set<CqlColumn> columns = new LinkedHashSet<>();
  private final List<Aggregation> aggregations = new ArrayList<>();

  /**
   * What a row of the result is computed from.
   *
   * @param row beside aggregates it is the first that was read, or null if there was none
   * @param totals the result of each of the {@link #aggregations}
   */
  record Input(@Nullable TableRow row, List<@Nullable Bytes> totals, Execution execution) {}

  interface Projection {
    @Nullable Bytes of(Input input);
  }

  /** A planned selector, which prints as its column's name in Cassandra 2.2. */
  record Output(String name, DataType type, Projection projection) {
    @Override
    public String toString() {
      return name;
    }
  }

  record Aggregation(Aggregate function, Projection argument) {}

  SelectorPlanner(Scope scope) {
    this.scope = scope;
  }

  Set<CqlColumn> columns() {
    return columns;
  }

  List<Aggregation> aggregations() {
    return aggregations;
  }

  /** A collection that goes straight to the client is packed in the client's format. */
  Output plan(Select.Selector selector, boolean forClient) {
    if (selector instanceof Select.ColumnSelector column) {
      return valueOf(scope.column(column.column(), UNDEFINED), forClient);
    } else if (selector instanceof Select.CellSelector cell) {
      return aboutCell(scope.column(cell.column(), UNDEFINED), cell);
    } else if (selector instanceof Select.CallSelector call) {
      return resultOf(call);
    } else if (selector instanceof Select.FieldSelector fields) {
      Output output = plan(fields.whole(), false);
      for (Name field : fields.path()) {
        output = fieldOf(output, field.text());
      }
      return output;
    }
    return totalOf(selector.toString(), Aggregate.COUNT, input -> Bytes.EMPTY);
  }

  Output valueOf(CqlColumn column, boolean forClient) {
    columns.add(column);
    return new Output(
        column.name(),
        column.type(),
        input -> {
          TableRow row = input.row();
          return row == null
              ? null
              : row.value(
                  column,
                  forClient
                      ? input.execution().options().collectionFormat()
                      : CollectionFormat.NATIVE);
        });
  }

  private Output aboutCell(CqlColumn column, Select.CellSelector selector) {
    boolean isWritetime = selector.isWritetime();
    String refusal = "Cannot use selection function " + (isWritetime ? "writeTime" : "ttl");
    if (column.isInPrimaryKey()) {
      throw invalid(refusal + " on PRIMARY KEY part " + column);
    }
    if (column.isMultiCell()) {
      throw invalid(refusal + " on collections, or on user types, that are not frozen");
    }
    columns.add(column);
    return new Output(
        selector.toString(),
        isWritetime ? Types.LONG : Types.INT32,
        input -> {
          TableRow row = input.row();
          Cell cell = row == null ? null : row.cell(column);
          if (cell == null) {
            return null;
          }
          return isWritetime
              ? Bytes.ofLong(cell.timestamp())
              : secondsLeft(cell, input.execution());
        });
  }

  private static @Nullable Bytes secondsLeft(Cell cell, Execution execution) {
    if (!cell.expires()) {
      return null;
    }
    // The cell was live when it was read, though a new second may have begun since.
    long left = cell.expiresAtSeconds() - execution.clock().instant().getEpochSecond();
    return Bytes.ofInt(Math.max(1, Ints.saturatedCast(left)));
  }

  private static Output fieldOf(Output whole, String field) {
    if (!(whole.type().unreversed() instanceof UserType type)) {
      throw invalid(
          "Invalid field selection: %s of type %s is not a user type"
              .formatted(whole, CqlTypes.nameOf(whole.type())));
    }
    int place = type.fieldNames().indexOf(field);
    if (place < 0) {
      throw invalid("%s of type %s has no field %s".formatted(whole, type.name(), field));
    }
    return new Output(
        whole + "." + field,
        type.fieldTypes().get(place),
        input -> {
          Bytes value = whole.projection().of(input);
          return value == null ? null : type.field(value, place);
        });
  }

  private Output resultOf(Select.CallSelector call) {
    int aggregationsBefore = aggregations.size();
    List<Output> arguments = call.arguments().stream().map(it -> plan(it, false)).toList();
    String function = BuiltIns.plainName(call.function());
    String name = "system." + function + "(" + Joiner.on(", ").join(arguments) + ")";
    if (function.equals("fromjson")) {
      throw invalid("fromJson() cannot be used in the selection clause of a SELECT statement");
    } else if (function.equals("tojson")) {
      Output value = only(arguments, function);
      return new Output(
          name,
          Types.UTF8,
          input ->
              input
                  .execution()
                  .jsonOutput()
                  .value(value.type(), value.projection().of(input))
                  .toUtf8());
    } else if (Aggregate.NAMES.contains(function)) {
      if (aggregations.size() > aggregationsBefore) {
        throw invalid("aggregate functions cannot be used as arguments of aggregate functions");
      }
      Output value = only(arguments, function);
      return totalOf(name, Aggregate.of(function, value.type()), value.projection());
    }
    BuiltIn builtIn =
        BuiltIn.choose(
            scope.functions(call.function(), "Unknown function '%s'"),
            arguments,
            (argument, parameter) -> BuiltIn.Fit.of(argument.type(), parameter));
    return new Output(
        name,
        builtIn.returns(),
        input -> builtIn.call(arguments, it -> it.projection().of(input), input.execution()));
  }

  private static Output only(List<Output> arguments, String function) {
    if (arguments.size() != 1) {
      throw BuiltIn.noSignature(function);
    }
    return arguments.get(0);
  }

  private Output totalOf(String name, Aggregate function, Projection argument) {
    int place = aggregations.size();
    aggregations.add(new Aggregation(function, argument));
    return new Output(name, function.returns(), input -> input.totals().get(place));
  }
}
