package org.thriftstore.cql.write;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Write.Guard;
import org.thriftstore.model.schema.Table;

/**
 * {@code INSERT}, {@code UPDATE} or {@code DELETE}.
 *
 * @param address as in Cassandra, a statement whose primary key is incomplete can be prepared, and
 *     is refused when it runs
 * @param json the text of an INSERT JSON, or else null
 * @param onStaticRow whether it is about the partition's static values, and no row
 * @param conditions with those on regular columns first
 */
public record WritePlan(
    CellLayout layout,
    Supplier<RowAddress> address,
    @Nullable Expression json,
    boolean onStaticRow,
    WriteSettings settings,
    List<Consumer<RowChanges>> effects,
    Guard.Kind guard,
    List<ColumnCondition> conditions)
    implements Plan {

  @Override
  public Result run(Execution execution) {
    List<BoundWrite> writes = List.of(bind(execution));
    return isConditional()
        ? new ConditionalWrite(writes, false).run()
        : PlainWrite.apply(writes, WriteSettings.defaultTimestamp(execution), false, execution);
  }

  /** This write with the values of one run. */
  public BoundWrite bind(Execution given) {
    Execution execution = given;
    if (json != null) {
      String text = json.require(given, "Got null for INSERT JSON ", "values").toUtf8();
      execution = given.withJsonRow(given.jsonInput().row(text, layout.view()));
    }
    return new BoundWrite(
        this, execution, address.get().keys(execution), address.get().clusteringValues(execution));
  }

  Table table() {
    return layout.table();
  }

  boolean isConditional() {
    return guard != Guard.Kind.NONE;
  }
}
