package org.thriftstore.server.monitor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What clients have been doing, which status.json holds beside the {@link Status}. */
record Traffic(
    List<Second> seconds,
    List<Client> clients,
    long forgottenClients,
    List<Failures> errors,
    List<RecentError> recentErrors) {

  record Second(long calls, long errors, long p50Micros, long p99Micros) {}

  record Client(String address, String api, Map<String, Long> calls, long idleSeconds) {}

  record Failures(String api, String call, String error, long count) {}

  /** The cause is null for a reader who may not see the names in it. */
  record RecentError(
      long id,
      String address,
      String api,
      String call,
      String error,
      @Nullable String why,
      long count,
      String lastSeen) {}
}
