package org.thriftstore.server;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.forward.CqlForwarder;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.db.Database;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.config.Keystore;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.mirror.Mirror;
import org.thriftstore.server.monitor.StatusReporter;
import org.thriftstore.store.EmergencyStop;
import org.thriftstore.store.Store;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.cluster.ClusterCql;
import org.thriftstore.store.cluster.ClusterOptions;
import org.thriftstore.store.cluster.ClusterStore;

/** A Cassandra cluster, to which this server is a gateway. */
final class ClusterBackend implements Backend {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterBackend.class);

  private final Engine.Cluster cluster;
  private final CqlLimits cqlLimits;
  private final ClusterStore store;
  private final EmergencyStop stop = new EmergencyStop();

  ClusterBackend(Engine.Cluster cluster, Configuration configuration, Clock clock) {
    this.cluster = cluster;
    cqlLimits = configuration.limits().cql();
    store = open(cluster, configuration, clock);
  }

  static ClusterStore open(Engine.Cluster cluster, Configuration configuration, Clock clock) {
    return ClusterStore.open(
        options(cluster), configuration.partitioner(), configuration.keyspaces(), clock);
  }

  private static ClusterOptions options(Engine.Cluster cluster) {
    String user = cluster.user();
    return new ClusterOptions(
        cluster.contactPoints().stream().map(ClusterBackend::address).toList(),
        cluster.dataCenter(),
        user == null ? null : new ClusterOptions.Credentials(user, cluster.password()),
        cluster.tls() ? trusting(cluster.truststore()) : null,
        Objects.requireNonNullElse(
            cluster.requestTimeout(), ClusterOptions.DEFAULT_REQUEST_TIMEOUT));
  }

  private static InetSocketAddress address(HostAndPort host) {
    return InetSocketAddress.createUnresolved(
        host.getHost(), host.getPortOrDefault(ClusterOptions.DEFAULT_PORT));
  }

  private static SSLContext trusting(@Nullable Keystore truststore) {
    return truststore == null
        ? Tls.client(null, null)
        : Tls.client(truststore.file(), Strings.emptyToNull(truststore.password()));
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public NodeSettings node(NodeSettings configured) {
    return configured.inDataCenter(store.dataCenter());
  }

  @Override
  public String place() {
    return cluster.toString();
  }

  @Override
  public void openUsers(PasswordAuthenticator users, Database database, CqlEngine cql) {
    try {
      users.openReadOnly(
          (query, values) ->
              store
                  .cql()
                  .execute(
                      new ClusterCql.Request(
                          query,
                          ClusterCql.Form.READ,
                          "system_auth.roles",
                          null,
                          0,
                          Consistency.LOCAL_QUORUM,
                          Consistency.SERIAL))
                  .values()
                  .take(Integer.MAX_VALUE));
    } catch (RequestException e) {
      throw new OperatorException(
          "Cannot read the cluster's roles, which PasswordAuthenticator needs: "
              + e.getMessage()
              + ". The gateway's role needs SELECT on system_auth.roles and system_auth.role_permissions.",
          e);
    }
  }

  @Override
  public CqlEngine cql(CqlEngine local) {
    return new CqlForwarder(store.cql(), local, cqlLimits);
  }

  @Override
  public @Nullable String problem() {
    if (stop.isTripped()) {
      return stop.problem();
    }
    return store.isConnected() ? null : "No node of the cluster can be reached";
  }

  /** The cluster's data does not rest on this server's memory, so writes go on. */
  @Override
  public void noteError(Error error) {
    stop.trip(error);
  }

  @Override
  public @Nullable StoreStatistics statistics() {
    return null;
  }

  @Override
  public long freeBytes() {
    return 0;
  }

  @Override
  public void started(StatusReporter reporter, @Nullable Mirror mirror) {
    if (mirror != null) {
      mirror.openSocket(
          Map.of(StoreCommands.STATUS, (arguments, asking) -> reporter.ofEverything()));
    }
    store.warnings().forEach(LOG::warn);
  }

  @Override
  public void close() {
    store.close();
  }
}
