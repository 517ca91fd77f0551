package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.types.Types;

/** {@code SELECT}. */
public final class SelectPlan implements Plan {
  private final ResultColumns selection;
  private final @Nullable Expression limit;
  private final RowOrder order;
  private final boolean sortsAcrossPartitions;
  private final QueryRows source;

  public SelectPlan(Select select, Scope scope) {
    selection = new ResultColumns(select, scope);
    limit =
        select.limit() == null
            ? null
            : scope.markers().planNumber(select.limit(), scope.spec("[limit]", Types.INT32));
    Restrictions restrictions = new Restrictions(select, scope);
    AccessPath path = new AccessPath(scope.view(), restrictions, selection);
    order = RowOrder.plan(select, path, scope);
    sortsAcrossPartitions = path.hasKeyChoices() && !order.columns().isEmpty();
    if (path.needsFiltering() && !select.allowFiltering()) {
      throw invalid(
          "Cannot execute this query as it might involve data filtering and thus may have"
              + " unpredictable performance. If you want to execute this query despite the"
              + " performance unpredictability, use ALLOW FILTERING");
    }
    if (select.distinct()) {
      checkDistinct(path, scope.view());
    }
    ClusteringRanges ranges = new ClusteringRanges(scope.layout(), restrictions);
    boolean restrictsRows =
        restrictions.restricts(Role.CLUSTERING) || restrictions.restricts(Role.REGULAR);
    source =
        new QueryRows(
            scope.layout(),
            new Partitions(scope.layout(), restrictions),
            path.scansRing(),
            ranges,
            path.usesIndex() ? Suppliers.memoize(path::indexLookup) : null,
            path.usesIndex() || path.filtersFlatTable()
                ? restrictions.all()
                : ranges.inexactBounds(),
            order.reversed() && !select.distinct() && selection.aggregations().isEmpty(),
            select.distinct(),
            selection.hasStatics() || restrictions.restricts(Role.STATIC),
            !restrictsRows,
            select.distinct() && !restrictsRows);
  }

  private void checkDistinct(AccessPath path, CqlView view) {
    List<CqlColumn> sortedBy = sortsAcrossPartitions ? order.columns() : List.of();
    for (CqlColumn column : Iterables.concat(selection.columns(), sortedBy)) {
      if (!ResultColumns.belongsToPartition(column)) {
        throw invalid(
            ("SELECT DISTINCT queries must only request partition key columns and/or static"
                    + " columns (not %s)")
                .formatted(column));
      }
    }
    for (CqlColumn column : view.partitionKey()) {
      if (path.scansRing() && !selection.columns().contains(column)) {
        throw invalid(
            "SELECT DISTINCT queries must request all the partition key columns (missing %s)"
                .formatted(column));
      }
    }
  }

  @Override
  public List<ColumnSpec> resultColumns() {
    return selection.specs();
  }

  @Override
  public Result run(Execution execution) {
    QueryOptions options = execution.options();
    Levels.checkRead(options.consistency());
    int rowLimit = limit(execution);
    if (!selection.aggregations().isEmpty()) {
      AggregateRow totals = new AggregateRow(selection, execution);
      new RowScan(source, execution, Integer.MAX_VALUE).run(null, totals);
      return totals.finish();
    }
    if (sortsAcrossPartitions) {
      return sorted(execution, rowLimit);
    }
    PagingState from =
        options.pagingState() == null
            ? null
            : PagingState.decode(options.pagingState(), source.layout());
    int remaining = from == null ? rowLimit : Math.min(rowLimit, from.remaining());
    int expectedRows = options.pageSize() > 0 ? Math.min(options.pageSize(), remaining) : remaining;
    RowScan scan = new RowScan(source, execution, expectedRows);
    ResultPage page = new ResultPage(selection, execution, remaining);
    scan.run(from, page);
    return page.finish(scan);
  }

  private int limit(Execution execution) {
    if (limit == null || limit.isUnset(execution)) {
      return Integer.MAX_VALUE;
    }
    Bytes value = limit.require(execution, "Invalid null value of ", "limit");
    if (value.isEmpty() || value.intAt(0) <= 0) {
      throw invalid("LIMIT must be strictly positive");
    }
    return value.intAt(0);
  }

  private Result sorted(Execution execution, int rowLimit) {
    int pageSize = execution.options().pageSize();
    RowScan scan = new RowScan(source, execution, rowLimit);
    List<Bytes> keys = source.partitions().keys(execution);
    if (pageSize > 0 && Math.min(rowLimit, keys.size() * scan.mostRowsInPartition()) > pageSize) {
      throw invalid(
          "Cannot page queries with both ORDER BY and a IN restriction on the partition key; you"
              + " must either remove the ORDER BY or the IN and sort client side, or disable paging"
              + " for this query");
    }
    SortedPage page = new SortedPage(selection, order, execution, rowLimit);
    for (Bytes key : order.reversed() ? Lists.reverse(keys) : keys) {
      scan.readPartition(key, page);
    }
    return page.finish();
  }
}
