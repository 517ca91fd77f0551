package org.thriftstore.db;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.thriftstore.db.access.User;
import org.thriftstore.model.Bytes;

/** The latest traces that clients asked for. They are kept in memory, and shown to their user. */
public final class TraceLog {
  public static final int MAX_TRACES = 1000;
  public static final int MAX_TEXT_CHARACTERS = 1000;

  /** As long as Cassandra keeps them. */
  private static final Duration LIFETIME = Duration.ofDays(1);

  private final Clock clock;
  private final Deque<Trace> traces = new ArrayDeque<>();

  /**
   * One request.
   *
   * @param id a time UUID, which also names the event of its arrival
   * @param endId a later time UUID, which names the event of its end
   */
  public record Trace(
      Bytes id,
      Bytes endId,
      User user,
      InetAddress client,
      InetAddress server,
      String request,
      Map<String, String> parameters,
      Instant startedAt,
      int durationMicros,
      String outcome) {
    public Trace {
      parameters =
          ImmutableMap.copyOf(
              Maps.transformValues(
                  parameters, text -> Ascii.truncate(text, MAX_TEXT_CHARACTERS, "...")));
    }
  }

  TraceLog(Clock clock) {
    this.clock = clock;
  }

  public synchronized void add(Trace trace) {
    if (traces.size() == MAX_TRACES) {
      traces.removeFirst();
    }
    traces.addLast(trace);
  }

  public synchronized List<Trace> of(User user) {
    Instant oldest = clock.instant().minus(LIFETIME);
    traces.removeIf(trace -> trace.startedAt().isBefore(oldest));
    return traces.stream().filter(trace -> trace.user().equals(user)).toList();
  }
}
