package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.store.cluster.ClusterOptions;

/**
 * A driver session that follows the names of its contact points. The driver knows nodes by address,
 * so it never finds a cluster again whose nodes have all moved, as containers do. While no node can
 * be reached, the names are looked up afresh and a new session is tried.
 */
final class FollowingSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FollowingSession.class);
  private static final long LOOK_INTERVAL_SECONDS = 2;
  private static final int MAX_PREPARED_STATEMENTS = 10_000;

  /** A session, with its prepared statements, which no other session could prepare again. */
  record Link(CqlSession session, Cache<String, PreparedStatement> prepared) {
    Link(CqlSession session) {
      this(session, CacheBuilder.newBuilder().maximumSize(MAX_PREPARED_STATEMENTS).build());
    }

    List<Node> connectedNodes() {
      return session.getMetadata().getNodes().values().stream()
          .filter(node -> node.getDistance() == NodeDistance.LOCAL && node.getOpenConnections() > 0)
          .sorted(Comparator.comparing(Node::getHostId))
          .toList();
    }

    Optional<String> clusterName() {
      return session.getMetadata().getClusterName();
    }
  }

  private final ClusterOptions options;
  private final Supplier<List<InetSocketAddress>> lookUp;
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("contact-points").setDaemon(true).build());
  private volatile Link link;

  /** {@code lookUp} gives the present addresses of the contact points. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with its executor.
  FollowingSession(ClusterOptions options, Supplier<List<InetSocketAddress>> lookUp) {
    this.options = options;
    this.lookUp = lookUp;
    this.link = new Link(DriverSessions.open(options, lookUp.get()));
    if (DriverSessions.hasNames(options)) {
      watcher.scheduleWithFixedDelay(
          this::followIfLost, LOOK_INTERVAL_SECONDS, LOOK_INTERVAL_SECONDS, TimeUnit.SECONDS);
    }
  }

  Link link() {
    return link;
  }

  private void followIfLost() {
    Link lost = link;
    if (!lost.connectedNodes().isEmpty()) {
      return;
    }
    try {
      List<InetSocketAddress> addresses = lookUp.get();
      Link found = new Link(DriverSessions.open(options, addresses));
      if (!found.clusterName().equals(lost.clusterName())) {
        found.session().close();
        LOG.warn("The contact points now lead to another cluster, which is not used");
        return;
      }
      link = found;
      lost.session().close();
      LOG.info("Found the cluster again at {}", addresses);
    } catch (RuntimeException e) {
      LOG.debug("The cluster is still out of reach: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    watcher.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(watcher);
    link.session().close();
  }
}
