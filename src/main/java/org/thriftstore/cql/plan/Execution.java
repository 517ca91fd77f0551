package org.thriftstore.cql.plan;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.thriftstore.cql.BoundValue;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.QueryOptions;
import org.thriftstore.cql.json.JsonInput;
import org.thriftstore.cql.json.JsonOutput;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;

/**
 * One run of one statement.
 *
 * @param values one for each marker, in order
 * @param jsonRow the values that the text of an INSERT JSON gave, by column name
 */
public record Execution(
    Session session,
    QueryOptions options,
    List<BoundValue> values,
    TimeUuids timeUuids,
    CqlLimits limits,
    Map<String, Bytes> jsonRow) {
  public Execution withJsonRow(Map<String, Bytes> row) {
    return new Execution(session, options, values, timeUuids, limits, row);
  }

  public JsonInput jsonInput() {
    return new JsonInput(clock(), limits.maxStatementTokens());
  }

  /** Its text is held as characters and as bytes at once. */
  public JsonOutput jsonOutput() {
    return new JsonOutput(Math.min(limits.maxResultBytes(), options.memory().headroomBytes() / 3));
  }

  public Clock clock() {
    return session.database().clock();
  }
}
