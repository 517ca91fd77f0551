package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Markers;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** A planned USING clause. */
record WriteSettings(@Nullable Expression timestamp, @Nullable Expression ttl) {
  static WriteSettings plan(Write.Using using, String keyspace, String table, Markers markers) {
    ColumnSpec timestamp = new ColumnSpec(keyspace, table, "[timestamp]", Types.LONG);
    ColumnSpec ttl = new ColumnSpec(keyspace, table, "[ttl]", Types.INT32);
    return new WriteSettings(
        using.timestamp() == null ? null : markers.planNumber(using.timestamp(), timestamp),
        using.ttl() == null ? null : markers.planNumber(using.ttl(), ttl));
  }

  /** The time of a write that gives none: the client's, or else the server's. */
  static long defaultTimestamp(Execution execution) {
    Long fromClient = execution.options().defaultTimestamp();
    return fromClient != null ? fromClient : execution.session().database().nextTimestampMicros();
  }

  void checkFor(Table table) {
    if (table.isCounter() && (timestamp != null || ttl != null)) {
      throw invalid(
          "Cannot provide custom %s for counter updates"
              .formatted(timestamp != null ? "timestamp" : "TTL"));
    }
  }

  long timestamp(Execution execution, long otherwise) {
    long value =
        timestamp == null || timestamp.isUnset(execution)
            ? otherwise
            : number(timestamp, execution, "of timestamp").longAt(0);
    // Replacing a multi-cell column deletes its elements one tick earlier.
    if (value == Long.MIN_VALUE) {
      throw invalid(
          "Out of bound timestamp, must be in [%d, %d]"
              .formatted(Long.MIN_VALUE + 1, Long.MAX_VALUE));
    }
    return value;
  }

  int ttlSeconds(Execution execution, Table table) {
    if (ttl == null || ttl.isUnset(execution)) {
      return table.defaultTtlSeconds();
    }
    int seconds = number(ttl, execution, "of TTL").intAt(0);
    if (seconds < 0) {
      throw invalid("A TTL must be greater or equal to 0");
    }
    if (seconds > SchemaRules.MAX_TTL_SECONDS) {
      throw invalid(
          "ttl is too large. requested (%d) maximum (%d)"
              .formatted(seconds, SchemaRules.MAX_TTL_SECONDS));
    }
    return seconds;
  }

  /** The bytes of a number that may be neither null nor empty. The words end either refusal. */
  static Bytes number(Expression expression, Execution execution, String what) {
    Bytes value = expression.require(execution, "Invalid null value ", what);
    if (value.isEmpty()) {
      throw invalid("Invalid empty value " + what);
    }
    return value;
  }
}
