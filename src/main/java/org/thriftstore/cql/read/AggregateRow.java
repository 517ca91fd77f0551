package org.thriftstore.cql.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Aggregate;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.read.SelectorPlanner.Input;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.model.Bytes;

/** Gathers the one row of a query that has aggregates. Neither LIMIT nor paging cuts it short. */
final class AggregateRow implements Predicate<TableRow> {
  private final ResultColumns selection;
  private final Execution execution;
  private final List<Aggregate.Total> totals;
  private @Nullable TableRow first;

  AggregateRow(ResultColumns selection, Execution execution) {
    this.selection = selection;
    this.execution = execution;
    this.totals = selection.aggregations().stream().map(it -> it.function().start().get()).toList();
  }

  @Override
  public boolean test(TableRow row) {
    first = first == null ? row : first;
    Input input = new Input(row, List.of(), execution);
    for (int i = 0; i < totals.size(); i++) {
      Bytes value = selection.aggregations().get(i).argument().of(input);
      if (value != null) {
        totals.get(i).add(value);
      }
    }
    return true;
  }

  Result.Rows finish() {
    List<@Nullable Bytes> results = new ArrayList<>();
    totals.forEach(total -> results.add(total.result()));
    List<@Nullable Bytes> row = selection.project(new Input(first, results, execution));
    long size = ResultPage.sizeOf(row);
    if (size > execution.limits().maxResultBytes()) {
      throw ResultPage.tooLarge(execution.limits().maxResultBytes());
    }
    execution.options().memory().take(size);
    return new Result.Rows(selection.specs(), List.of(row), null);
  }
}
