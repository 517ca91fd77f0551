package org.thriftstore.cql.write;

import java.util.List;
import java.util.function.Consumer;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.RowMutation;

/** A write together with its values, and the rows that those select. */
public record BoundWrite(
    WritePlan plan, Execution execution, List<Bytes> keys, List<Bytes> clustering) {

  RowMutation mutation(Bytes key, long defaultTimestamp, WriteAllowance allowance) {
    RowChanges row =
        new RowChanges(
            plan.layout(),
            execution,
            key,
            clustering,
            plan.settings().timestamp(execution, defaultTimestamp),
            plan.settings().ttlSeconds(execution, plan.table()),
            allowance);
    for (Consumer<RowChanges> effect : plan.effects()) {
      effect.accept(row);
    }
    return row.toMutation();
  }
}
