package org.thriftstore.server.config;

import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settings that beat the file's. Whatever is null, or never set, is left to the file. */
public final class Overrides {
  /** In place of a port: do not listen, whatever the file says. */
  public static final int NO_PORT = -1;

  @Nullable Path dataDirectory;
  @Nullable String listenAddress;
  @Nullable Integer thriftPort;
  @Nullable Integer nativePort;
  @Nullable String httpAddress;
  @Nullable Integer httpPort;
  boolean standalone;
  boolean isolated;
  List<HostAndPort> cluster = List.of();

  /** Replaces all of the file's directories. */
  public Overrides dataDirectory(@Nullable Path value) {
    dataDirectory = value;
    return this;
  }

  public Overrides listenAddress(@Nullable String value) {
    listenAddress = value;
    return this;
  }

  /** For each port, 0 lets the system choose a free one. */
  public Overrides thriftPort(@Nullable Integer value) {
    thriftPort = value;
    return this;
  }

  public Overrides nativePort(@Nullable Integer value) {
    nativePort = value;
    return this;
  }

  public Overrides httpAddress(@Nullable String value) {
    httpAddress = value;
    return this;
  }

  public Overrides httpPort(@Nullable Integer value) {
    httpPort = value;
    return this;
  }

  /** Serves a file that describes a ring of nodes as one server. */
  public Overrides standalone(boolean value) {
    standalone = value;
    return this;
  }

  /**
   * For a server in a test, which must never reach what a production file names. It keeps its data
   * in this directory without snapshots or a sync for each write, and has no cluster, seeds,
   * advertised hosts or TLS.
   */
  public Overrides isolatedIn(Path directory) {
    isolated = true;
    return dataDirectory(directory).standalone(true);
  }

  /** Keeps the data in the Cassandra cluster at these addresses. */
  public Overrides cluster(List<HostAndPort> contactPoints) {
    cluster = List.copyOf(contactPoints);
    return this;
  }
}
