package org.thriftstore.cql.write;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.store.RowMutation;

/** Applies writes that have no conditions. */
final class PlainWrite {
  private PlainWrite() {}

  /** All that goes to one partition is one mutation. */
  static Result apply(
      List<BoundWrite> writes, long timestamp, boolean allOrNone, Execution execution) {

    Consistency level = execution.options().consistency();
    WriteAllowance allowance = new WriteAllowance(execution);
    List<RowMutation> mutations = new ArrayList<>();
    for (BoundWrite write : writes) {
      Levels.checkWrite(level, write.plan().table().isCounter());
      write.plan().settings().checkFor(write.plan().table());
      for (Bytes key : write.keys()) {
        mutations.add(write.mutation(key, timestamp, allowance));
      }
    }
    mutations = mutations.size() > 1 ? merged(mutations) : mutations;
    mutations.removeIf(mutation -> mutation.changes().isEmpty());
    if (!mutations.isEmpty()) {
      execution.session().storeOf(mutations.get(0).table()).write(mutations, allOrNone, level);
    }
    return Result.DONE;
  }

  private static List<RowMutation> merged(List<RowMutation> mutations) {
    record Partition(UUID table, Bytes key) {}
    Map<Partition, RowMutation> byPartition = new LinkedHashMap<>();
    for (RowMutation mutation : mutations) {
      byPartition
          .computeIfAbsent(
              new Partition(mutation.table().id(), mutation.key()),
              partition -> new RowMutation(mutation.table(), mutation.key(), new ArrayList<>()))
          .changes()
          .addAll(mutation.changes());
    }
    return new ArrayList<>(byPartition.values());
  }
}
