package org.thriftstore.protocol.nativeproto;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.thriftstore.model.Bytes;

/** How long one connection's prepared statements have been taking. Any thread may call. */
final class RunTimes {
  static final long UNKNOWN = Long.MAX_VALUE;

  private static final int MAX_STATEMENTS = 256;

  private final Map<Bytes, LastRuns> runs = new ConcurrentHashMap<>();

  private record LastRuns(long newest, long middle, long oldest) {
    LastRuns then(long nanos) {
      return new LastRuns(nanos, /* middle= */ newest, /* oldest= */ middle);
    }
  }

  /** The best of the last three, since in one slow run the thread may have lost its processor. */
  long expectedNanos(Bytes id) {
    LastRuns last = runs.get(id);
    return last == null ? UNKNOWN : Math.min(last.newest, Math.min(last.middle, last.oldest));
  }

  void add(Bytes id, long nanos) {
    if (runs.computeIfPresent(id, (same, last) -> last.then(nanos)) == null) {
      if (runs.size() >= MAX_STATEMENTS) {
        runs.clear();
      }
      // A copy, as the id is a view of the whole request.
      runs.put(Bytes.wrap(id.toArray()), new LastRuns(nanos, UNKNOWN, UNKNOWN));
    }
  }
}
