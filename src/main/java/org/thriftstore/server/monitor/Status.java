package org.thriftstore.server.monitor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of a server, as the status page and the status command show it. It holds no row data.
 *
 * @param addresses where it listens, by protocol
 * @param dataLocation the data directory, or the cluster
 * @param problem why the server is not healthy, or null
 * @param storage null if the data is in a cluster
 * @param mirror null unless the server was started as a mirror
 */
public record Status(
    String version,
    String clusterName,
    long uptimeSeconds,
    Map<String, String> addresses,
    String dataLocation,
    @Nullable String problem,
    int connections,
    @Nullable Storage storage,
    List<KeyspaceStatus> keyspaces,
    List<Task> work,
    @Nullable Mirroring mirror) {

  /**
   * A mirror's progress. Its counts of rows and reads are since the start.
   *
   * @param isSafe whether nothing is in the way of the next stage
   * @param tablesEqual those in which the last full comparison found nothing
   */
  public record Mirroring(
      String stage,
      boolean isSafe,
      int tables,
      int tablesCopied,
      int tablesEqual,
      long rowsCopied,
      int rowsInDoubt,
      long rowsDiffered,
      long readsCompared,
      long readsDiffered) {}

  /**
   * The disk's use, and the engine's work since the start.
   *
   * @param diskBytes the data files, the log and the snapshots together
   * @param snapshotBytes what clearing the snapshots would free
   */
  public record Storage(
      long diskBytes,
      long dataBytes,
      long logBytes,
      long snapshotBytes,
      long freeBytes,
      long flushes,
      long compactions) {}

  /** A keyspace, with those of its tables that the reader may use. */
  public record KeyspaceStatus(String name, List<TableStatus> tables) {}

  /** A table with its indexes. */
  public record TableStatus(
      String name, long estimatedRows, long memoryBytes, long diskBytes, int files) {}

  /** Work in progress, on a table of that qualified name. */
  public record Task(String task, String table, int percentDone) {}
}
