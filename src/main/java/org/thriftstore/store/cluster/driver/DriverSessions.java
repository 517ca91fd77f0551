package org.thriftstore.store.cluster.driver;

import com.datastax.dse.driver.api.core.config.DseDriverOption;
import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.cluster.ClusterOptions;

/** Sets the driver up for a gateway. */
public final class DriverSessions {
  private static final int MAX_REQUESTS_IN_FLIGHT = 1024;
  private static final int MAX_REQUESTS_WAITING = 65_536;

  private DriverSessions() {}

  public static CqlSession open(ClusterOptions options) {
    return open(options, lookUp(options));
  }

  /** Every address that the contact points have now. One name that has none does no harm. */
  static List<InetSocketAddress> lookUp(ClusterOptions options) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (InetSocketAddress point : options.contactPoints()) {
      try {
        for (InetAddress address : InetAddress.getAllByName(point.getHostString())) {
          addresses.add(new InetSocketAddress(address, point.getPort()));
        }
      } catch (UnknownHostException e) {
        problems.add(e.getMessage());
      }
    }
    if (addresses.isEmpty()) {
      throw new OperatorException("Cannot connect to the cluster: " + String.join("; ", problems));
    }
    return addresses;
  }

  static boolean hasNames(ClusterOptions options) {
    return options.contactPoints().stream()
        .anyMatch(point -> !InetAddresses.isInetAddress(point.getHostString()));
  }

  static CqlSession open(ClusterOptions options, List<InetSocketAddress> addresses) {
    CqlSessionBuilder builder =
        CqlSession.builder()
            .withConfigLoader(configuration(options))
            .withApplicationName("Thriftstore")
            .addContactPoints(addresses);
    if (options.dataCenter() != null) {
      builder.withLocalDatacenter(options.dataCenter());
    }
    if (options.credentials() != null) {
      builder.withAuthCredentials(options.credentials().user(), options.credentials().password());
    }
    if (options.tls() != null) {
      // The other nodes are known by address, so their names must be looked up.
      builder.withSslEngineFactory(
          new ProgrammaticSslEngineFactory(options.tls(), null, true, hasNames(options)));
    }
    CqlSession session;
    try {
      session = builder.build();
    } catch (DriverException | IllegalStateException e) {
      throw new OperatorException("Cannot connect to the cluster: " + causes(e), e);
    }
    List<String> dataCenters =
        session.getMetadata().getNodes().values().stream()
            .map(Node::getDatacenter)
            .distinct()
            .toList();
    if (options.dataCenter() != null && !dataCenters.contains(options.dataCenter())) {
      session.close();
      throw new OperatorException(
          "The cluster has no data centre named %s; it has %s"
              .formatted(options.dataCenter(), dataCenters));
    }
    return session;
  }

  private static DriverConfigLoader configuration(ClusterOptions options) {
    return DriverConfigLoader.programmaticBuilder()
        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, options.requestTimeout())
        .withString(
            DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
        .withClass(DefaultDriverOption.RETRY_POLICY_CLASS, RepeatOnlyIfHarmless.class)
        .withString(DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator")
        .withString(
            DefaultDriverOption.REQUEST_THROTTLER_CLASS, "ConcurrencyLimitingRequestThrottler")
        .withInt(
            DefaultDriverOption.REQUEST_THROTTLER_MAX_CONCURRENT_REQUESTS, MAX_REQUESTS_IN_FLIGHT)
        .withInt(DefaultDriverOption.REQUEST_THROTTLER_MAX_QUEUE_SIZE, MAX_REQUESTS_WAITING)
        // Requests that have timed out still hold their streams.
        .withInt(DefaultDriverOption.CONNECTION_MAX_REQUESTS, 2 * MAX_REQUESTS_IN_FLIGHT)
        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
        .withBoolean(DseDriverOption.MONITOR_REPORTING_ENABLED, false)
        .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(8))
        // Every schema statement waits for these.
        .withDuration(DefaultDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(10))
        .withDuration(
            DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_INTERVAL, Duration.ofMillis(50))
        .withDuration(
            DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_TIMEOUT, Duration.ofSeconds(30))
        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
        .build();
  }

  private static String causes(RuntimeException failure) {
    if (!(failure instanceof AllNodesFailedException all)) {
      return String.valueOf(failure.getMessage());
    }
    return all.getAllErrors().entrySet().stream()
        .map(node -> node.getKey().getEndPoint() + ": " + cause(node.getValue().get(0)))
        .collect(Collectors.joining("; "));
  }

  /** The driver reports a refused connection as a closed channel, with the cause suppressed. */
  private static String cause(Throwable failure) {
    Throwable[] suppressed = failure.getSuppressed();
    Throwable root = Throwables.getRootCause(suppressed.length > 0 ? suppressed[0] : failure);
    return Objects.requireNonNullElse(root.getMessage(), root.toString());
  }
}
