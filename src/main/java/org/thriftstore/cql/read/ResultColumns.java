package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.BuiltIn;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.MissingFeature;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** The columns of a result, and how each is computed from a row. */
final class ResultColumns {
  private static final String UNDEFINED = "Undefined name %s in selection clause";

  /** A value is copied out of an array that is this much longer. */
  private static final int SLACK_BYTES = 16;

  private final CqlView view;
  private final boolean isWildcard;
  private final Set<CqlColumn> columns = new LinkedHashSet<>();
  private final List<ColumnSpec> specs = new ArrayList<>();
  private final List<Projection> projections = new ArrayList<>();

  private interface Projection {
    @Nullable Bytes of(TableRow row, Execution execution);
  }

  private record Output(DataType type, Projection projection) {}

  /** With no items, it selects every column. */
  ResultColumns(List<Select.Item> items, Scope scope) {
    view = scope.view();
    isWildcard = items.isEmpty();
    if (isWildcard) {
      view.visibleColumns().forEach(column -> add(column.name(), valueOf(column), scope));
    }
    for (Select.Item item : items) {
      Output output = plan(item.selector(), scope);
      String name =
          item.selector() instanceof Select.ColumnSelector selector
              ? scope.column(selector.column(), UNDEFINED).name()
              : item.selector().toString();
      add(item.alias() == null ? name : item.alias(), output, scope);
    }
  }

  List<ColumnSpec> specs() {
    return specs;
  }

  /** The table's columns that it reads. */
  Set<CqlColumn> columns() {
    return columns;
  }

  boolean hasStatics() {
    return columns.stream().anyMatch(CqlColumn::isStatic);
  }

  /** Whether the table has static columns, and all that is selected belongs to the partition. */
  boolean hasOnlyStatics() {
    return !isWildcard
        && !view.statics().isEmpty()
        && columns.stream().allMatch(ResultColumns::belongsToPartition);
  }

  static boolean belongsToPartition(CqlColumn column) {
    return column.isStatic() || column.role() == DeclaredColumn.Role.PARTITION_KEY;
  }

  List<@Nullable Bytes> project(TableRow row, Execution execution) {
    List<@Nullable Bytes> values = new ArrayList<>(projections.size());
    for (Projection projection : projections) {
      Bytes value = projection.of(row, execution);
      // A view would keep the whole block that it was read from in memory.
      values.add(
          value != null && value.length() < value.array().length - SLACK_BYTES
              ? Bytes.wrap(value.toArray())
              : value);
    }
    return values;
  }

  private void add(String name, Output output, Scope scope) {
    specs.add(scope.spec(name, output.type()));
    projections.add(output.projection());
  }

  private Output plan(Select.Selector selector, Scope scope) {
    if (selector instanceof Select.ColumnSelector column) {
      return valueOf(scope.column(column.column(), UNDEFINED));
    } else if (selector instanceof Select.CellSelector cell) {
      return aboutCell(scope.column(cell.column(), UNDEFINED), cell.isWritetime());
    } else if (selector instanceof Select.CallSelector call) {
      return resultOf(call, scope);
    }
    throw MissingFeature.USER_TYPES.refusal("Invalid field selection: " + selector);
  }

  private Output valueOf(CqlColumn column) {
    columns.add(column);
    return new Output(
        column.type(),
        (row, execution) -> row.value(column, execution.options().collectionFormat()));
  }

  private Output aboutCell(CqlColumn column, boolean isWritetime) {
    String refusal = "Cannot use selection function " + (isWritetime ? "writeTime" : "ttl");
    if (column.isInPrimaryKey()) {
      throw invalid(refusal + " on PRIMARY KEY part " + column);
    }
    if (column.isMultiCell()) {
      throw invalid(refusal + " on collections");
    }
    columns.add(column);
    return new Output(
        isWritetime ? Types.LONG : Types.INT32,
        (row, execution) -> {
          Cell cell = row.cell(column);
          if (cell == null) {
            return null;
          }
          return isWritetime ? Bytes.ofLong(cell.timestamp()) : secondsLeft(cell, execution);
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

  private Output resultOf(Select.CallSelector call, Scope scope) {
    List<Output> arguments = call.arguments().stream().map(it -> plan(it, scope)).toList();
    BuiltIn function = scope.function(call.function(), "Unknown function '%s'");
    function.checkArgumentCount(arguments.size());
    for (int place = 0; place < arguments.size(); place++) {
      if (!function.parameters().get(place).canReadValuesOf(arguments.get(place).type())) {
        throw function.wrongArgument(call.arguments().get(place), place);
      }
    }
    return new Output(
        function.returns(),
        (row, execution) -> {
          List<Bytes> values = new ArrayList<>(arguments.size());
          for (Output argument : arguments) {
            Bytes value = argument.projection().of(row, execution);
            if (value == null) {
              return null;
            }
            values.add(value);
          }
          return function.body().apply(values, execution);
        });
  }
}
