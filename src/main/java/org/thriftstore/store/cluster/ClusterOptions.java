package org.thriftstore.store.cluster;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster.
 *
 * @param contactPoints whose names are looked up again whenever the cluster is lost
 * @param dataCenter whose nodes are used, or null for that of the contact points
 * @param tls null for plain sockets; with it, each node's certificate must name its host
 */
public record ClusterOptions(
    List<InetSocketAddress> contactPoints,
    @Nullable String dataCenter,
    @Nullable Credentials credentials,
    @Nullable SSLContext tls,
    Duration requestTimeout) {

  public static final int DEFAULT_PORT = 9042;

  /** Longer than the cluster's own timeouts, which say more about what went wrong. */
  public static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofSeconds(12);

  /** The role that the gateway logs in as. */
  public record Credentials(String user, String password) {
    @Override
    public String toString() {
      return user;
    }
  }

  public ClusterOptions {
    contactPoints = List.copyOf(contactPoints);
  }

  /** A cluster that asks for neither a login nor TLS. */
  public static ClusterOptions of(InetSocketAddress... contactPoints) {
    return new ClusterOptions(List.of(contactPoints), null, null, null, DEFAULT_REQUEST_TIMEOUT);
  }
}
