package org.thriftstore.server.config;

import com.google.common.base.Joiner;
import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the data is kept. */
public sealed interface Engine {
  /**
   * In files of this machine.
   *
   * @param dataDirectories never empty; one of them is used
   * @param commitLogDirectory null to keep the log inside the data directory
   * @param syncPeriod null to sync each write before its reply
   * @param memtableBytes null to suit the heap
   * @param autoSnapshot whether a truncate or a drop takes a snapshot first
   * @param snapshotLifetime of such a snapshot; null keeps it until it is cleared
   */
  record Embedded(
      List<Path> dataDirectories,
      @Nullable Path commitLogDirectory,
      @Nullable Duration syncPeriod,
      @Nullable Long memtableBytes,
      boolean autoSnapshot,
      @Nullable Duration snapshotLifetime)
      implements Engine {}

  /**
   * In a Cassandra cluster.
   *
   * @param dataCenter null for that of the contact points
   * @param truststore null to trust what the JDK does
   */
  record Cluster(
      List<HostAndPort> contactPoints,
      @Nullable String dataCenter,
      @Nullable String user,
      String password,
      boolean tls,
      @Nullable Keystore truststore,
      @Nullable Duration requestTimeout)
      implements Engine {
    @Override
    public String toString() {
      return "the cluster at " + Joiner.on(", ").join(contactPoints);
    }
  }
}
