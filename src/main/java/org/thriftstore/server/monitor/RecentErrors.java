package org.thriftstore.server.monitor;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest kinds of failure, each with its client, its count and its last time. */
final class RecentErrors {
  static final int MAX_KINDS = 50;

  private record Kind(InetAddress address, Api api, String call, CallError error) {}

  private record Tally(long id, long count, Instant last) {}

  private final Clock clock;
  private final Map<Kind, Tally> tallies =
      new LinkedHashMap<>(MAX_KINDS, 1, /* accessOrder= */ true);
  private long nextId;

  RecentErrors(Clock clock) {
    this.clock = clock;
  }

  synchronized void record(InetAddress address, Api api, String call, CallError error) {
    tallies.merge(
        new Kind(address, api, call, error),
        new Tally(nextId++, 1, clock.instant()),
        (old, now) -> new Tally(old.id(), old.count() + 1, now.last()));
    if (tallies.size() > MAX_KINDS) {
      tallies.remove(tallies.keySet().iterator().next());
    }
  }

  /** The kind that began last comes first, so that a repeat moves no row. */
  synchronized List<Traffic.RecentError> list(boolean withCauses) {
    List<Traffic.RecentError> errors = new ArrayList<>();
    tallies.forEach(
        (kind, tally) ->
            errors.add(
                new Traffic.RecentError(
                    tally.id(),
                    InetAddresses.toAddrString(kind.address()),
                    kind.api().label(),
                    kind.call(),
                    kind.error().name(),
                    withCauses ? kind.error().why() : null,
                    tally.count(),
                    tally.last().truncatedTo(ChronoUnit.SECONDS).toString())));
    errors.sort(Comparator.comparingLong(Traffic.RecentError::id).reversed());
    return errors;
  }
}
