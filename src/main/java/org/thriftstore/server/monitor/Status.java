package org.thriftstore.server.monitor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the status page shows, in the shape of status.json. It holds no row data.
 *
 * @param problem why the server is not healthy, or null
 * @param storage null if the data is in a cluster
 */
record Status(
    String clusterName,
    long uptimeSeconds,
    @Nullable String problem,
    int connections,
    @Nullable Storage storage,
    List<Second> seconds,
    List<Client> clients,
    long forgottenClients,
    List<Keyspace> keyspaces,
    List<Failures> errors) {

  record Storage(long diskBytes, long flushes, long compactions) {}

  record Second(long calls, long errors, long p50Micros, long p99Micros) {}

  record Client(String address, String api, Map<String, Long> calls, long idleSeconds) {}

  record Keyspace(String name, List<Table> tables) {}

  record Table(String name, long memoryBytes, long diskBytes, int files) {}

  record Failures(String api, String call, String error, long count) {}
}
