package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.thriftstore.cql.Batch;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Markers;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.model.schema.Table;

/** {@code BEGIN BATCH}, and the batches that the native protocol puts together. */
public final class BatchPlan implements Plan {
  private static final String NO_TABLE = "[batch]";

  private final Batch.Kind kind;
  private final WriteSettings settings;
  private final List<WritePlan> writes;
  private final boolean isConditional;

  public BatchPlan(Batch.Kind kind, Write.Using using, List<WritePlan> writes, Markers markers) {
    this.kind = kind;
    this.settings = WriteSettings.plan(using, NO_TABLE, NO_TABLE, markers);
    this.writes = writes;
    this.isConditional = writes.stream().anyMatch(WritePlan::isConditional);
    checkSettings();
    writes.forEach(this::check);
  }

  @Override
  public Result run(Execution execution) {
    return run(writes.stream().map(write -> write.bind(execution)).toList(), execution);
  }

  /** Runs this batch's writes, each of which has been bound to values of its own. */
  public Result run(List<BoundWrite> bound, Execution execution) {
    if (isConditional) {
      return new ConditionalWrite(bound, true).run();
    }
    long timestamp = settings.timestamp(execution, WriteSettings.defaultTimestamp(execution));
    return PlainWrite.apply(bound, timestamp, kind == Batch.Kind.LOGGED, execution);
  }

  private void checkSettings() {
    if (settings.ttl() != null) {
      throw invalid("Global TTL on the BATCH statement is not supported.");
    }
    if (settings.timestamp() != null && (isConditional || kind == Batch.Kind.COUNTER)) {
      throw invalid(
          "Cannot provide custom timestamp for %s BATCH"
              .formatted(isConditional ? "conditional" : "counter"));
    }
  }

  private void check(WritePlan write) {
    boolean isCounter = write.table().isCounter();
    if (settings.timestamp() != null && isCounter) {
      throw invalid("Cannot provide custom timestamp for a BATCH containing counters");
    }
    if (settings.timestamp() != null && write.settings().timestamp() != null) {
      throw invalid("Timestamp must be set either on BATCH or individual statements");
    }
    if (kind == Batch.Kind.COUNTER && !isCounter) {
      throw invalid("Cannot include non-counter statement in a counter batch");
    }
    if (kind == Batch.Kind.LOGGED && isCounter) {
      throw invalid("Cannot include a counter statement in a logged batch");
    }
    Table first = writes.get(0).table();
    if (isCounter != first.isCounter()) {
      throw invalid("Counter and non-counter mutations cannot exist in the same batch");
    }
    if (isConditional && !write.table().id().equals(first.id())) {
      throw invalid("Batch with conditions cannot span multiple tables");
    }
  }
}
