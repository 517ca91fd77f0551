package org.thriftstore.db.system;

import java.util.List;
import java.util.function.BiConsumer;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.db.TraceLog;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.MapType;

/** The tables of {@code system_traces}, in which each user finds only that user's own traces. */
final class TraceTables {
  private TraceTables() {}

  static List<SystemTable> all() {
    return List.of(
        bySession("sessions", "Traced requests")
            .columns(Types.INET, "client", "coordinator")
            .columns(Types.UTF8, "command", "request")
            .columns(Types.INT32, "duration")
            .columns(Types.TIMESTAMP, "started_at")
            .columns(new MapType(Types.UTF8, Types.UTF8), "parameters")
            .filledBy(eachTrace(TraceTables::session)),
        bySession("events", "The start and the end of each traced request")
            .clustering(Types.TIME_UUID, "event_id")
            .columns(Types.UTF8, "activity", "thread")
            .columns(Types.INET, "source")
            .columns(Types.INT32, "source_elapsed")
            .filledBy(eachTrace(TraceTables::events)));
  }

  private static SystemTable.Builder bySession(String name, String comment) {
    return SystemTable.named(name, comment)
        .in(Database.TRACES_KEYSPACE)
        .key(Types.UUID, "session_id");
  }

  private static BiConsumer<Session, Rows> eachTrace(BiConsumer<TraceLog.Trace, Rows> describe) {
    return (session, rows) ->
        session
            .database()
            .traces()
            .of(session.requireLogin())
            .forEach(trace -> describe.accept(trace, rows));
  }

  private static void session(TraceLog.Trace trace, Rows rows) {
    Rows.Row row =
        rows.add(Types.TIME_UUID.format(trace.id()))
            .set("client", trace.client())
            .set("coordinator", trace.server())
            .set("command", "QUERY")
            .set("request", trace.request())
            .set("duration", trace.durationMicros())
            .set("started_at", trace.startedAt().toEpochMilli());
    trace.parameters().forEach((name, value) -> row.addToMap("parameters", name, value));
  }

  private static void events(TraceLog.Trace trace, Rows rows) {
    event(trace, trace.id(), "Request received", 0, rows);
    event(trace, trace.endId(), trace.outcome(), trace.durationMicros(), rows);
  }

  private static void event(
      TraceLog.Trace trace, Bytes id, String activity, int elapsedMicros, Rows rows) {
    rows.add(Types.TIME_UUID.format(trace.id()), Types.TIME_UUID.format(id))
        .set("activity", activity)
        .set("thread", "request")
        .set("source", trace.server())
        .set("source_elapsed", elapsedMicros);
  }
}
