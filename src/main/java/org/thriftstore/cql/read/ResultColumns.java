package org.thriftstore.cql.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.json.JsonOutput;
import org.thriftstore.cql.plan.BuiltIns;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.read.SelectorPlanner.Aggregation;
import org.thriftstore.cql.read.SelectorPlanner.Input;
import org.thriftstore.cql.read.SelectorPlanner.Output;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.Types;

/** The columns of a result, and how each is computed from a row. */
final class ResultColumns {

  /** A value is copied out of an array that is this much longer. */
  private static final int SLACK_BYTES = 16;

  private final boolean isWildcard;
  private final boolean asJson;
  private final Set<CqlColumn> columns;
  private final List<Aggregation> aggregations;
  private final List<Output> outputs = new ArrayList<>();
  private final List<ColumnSpec> specs;

  ResultColumns(Select select, Scope scope) {
    isWildcard = select.items().isEmpty();
    asJson = select.json();
    SelectorPlanner planner = new SelectorPlanner(scope);
    if (isWildcard) {
      scope
          .view()
          .visibleColumns()
          .forEach(column -> outputs.add(planner.valueOf(column, !asJson)));
    }
    for (Select.Item item : select.items()) {
      Output output = planner.plan(item.selector(), !asJson);
      outputs.add(new Output(nameOf(item, output), output.type(), output.projection()));
    }
    columns = planner.columns();
    aggregations = planner.aggregations();
    specs =
        asJson
            ? List.of(scope.spec("[json]", Types.UTF8))
            : outputs.stream().map(output -> scope.spec(output.name(), output.type())).toList();
  }

  /** A call that Cassandra 2.1 could run is named as it was written, as applications expect. */
  private String nameOf(Select.Item item, Output output) {
    if (item.alias() != null) {
      return item.alias();
    }
    boolean asWritten =
        !asJson
            && item.selector() instanceof Select.CallSelector
            && callsOnlyCassandra21(item.selector());
    return asWritten ? item.selector().toString() : output.name();
  }

  private static boolean callsOnlyCassandra21(Select.Selector selector) {
    return !(selector instanceof Select.CallSelector call)
        || (BuiltIns.isOfCassandra21(call.function())
            && call.arguments().stream().allMatch(ResultColumns::callsOnlyCassandra21));
  }

  /** What is gathered over all rows. If there is any, the result is one row. */
  List<Aggregation> aggregations() {
    return aggregations;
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

  /** Whether a static column is selected, and all that is selected belongs to the partition. */
  boolean hasOnlyStatics() {
    return !isWildcard
        && hasStatics()
        && columns.stream().allMatch(ResultColumns::belongsToPartition);
  }

  static boolean belongsToPartition(CqlColumn column) {
    return column.isStatic() || column.role() == DeclaredColumn.Role.PARTITION_KEY;
  }

  List<@Nullable Bytes> project(TableRow row, Execution execution) {
    return project(new Input(row, List.of(), execution));
  }

  List<@Nullable Bytes> project(Input input) {
    List<@Nullable Bytes> values = new ArrayList<>(outputs.size());
    for (Output output : outputs) {
      Bytes value = output.projection().of(input);
      // A view would keep the whole block that it was read from in memory.
      values.add(
          value != null && !asJson && value.length() < value.array().length - SLACK_BYTES
              ? Bytes.wrap(value.toArray())
              : value);
    }
    return asJson ? jsonRow(values, input.execution()) : values;
  }

  private List<@Nullable Bytes> jsonRow(List<@Nullable Bytes> values, Execution execution) {
    JsonOutput json = execution.jsonOutput();
    json.object(
        Lists.transform(outputs, Output::name), Lists.transform(outputs, Output::type), values);
    return Collections.singletonList(json.toUtf8());
  }
}
