package org.thriftstore.protocol;

import com.google.common.primitives.Ints;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.TimeUuids;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.db.TraceLog;
import org.thriftstore.db.access.User;
import org.thriftstore.model.Bytes;

/** Times the requests that a client has asked to trace, and puts them in the database's log. */
public final class Tracer {
  /** No statement can set a password without this word. */
  private static final Pattern PASSWORD = Pattern.compile("password", Pattern.CASE_INSENSITIVE);

  private final Database database;
  private final TimeUuids ids;

  public Tracer(Database database) {
    this.database = database;
    this.ids = new TimeUuids(database.clock());
  }

  public Bytes newId() {
    return ids.next();
  }

  /**
   * Runs a request of a session that has logged in. The trace is there before the reply is sent.
   *
   * @param statement its text, if it has one
   */
  public <T> T trace(
      Bytes id,
      Session session,
      InetAddress client,
      String request,
      @Nullable String statement,
      Supplier<T> work) {
    Map<String, String> parameters =
        statement == null || PASSWORD.matcher(statement).find()
            ? Map.of()
            : Map.of("query", statement);
    User user = session.requireLogin();
    Instant startedAt = database.clock().instant();
    long startNanos = System.nanoTime();
    String outcome = "Request failed";
    try {
      T result = work.get();
      outcome = "Request complete";
      return result;
    } finally {
      long micros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos);
      database
          .traces()
          .add(
              new TraceLog.Trace(
                  id,
                  newId(),
                  user,
                  client,
                  session.reachedAt(),
                  request,
                  parameters,
                  startedAt,
                  Ints.saturatedCast(micros),
                  outcome));
    }
  }
}
