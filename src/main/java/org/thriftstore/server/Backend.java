package org.thriftstore.server;

import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.db.Database;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.mirror.Mirror;
import org.thriftstore.server.monitor.EngineView;
import org.thriftstore.server.monitor.StatusReporter;
import org.thriftstore.store.Store;

/** An open engine, with what the server does differently for each. */
sealed interface Backend extends EngineView, AutoCloseable permits EmbeddedBackend, ClusterBackend {
  static Backend open(Configuration configuration, Clock clock) {
    return configuration.engine() instanceof Engine.Cluster cluster
        ? new ClusterBackend(cluster, configuration, clock)
        : new EmbeddedBackend(configuration, clock);
  }

  Store store();

  /** What the server says of itself, given what the configuration file says. */
  default NodeSettings node(NodeSettings configured) {
    return configured;
  }

  /** What runs clients' CQL, given the engine that works on cells. */
  CqlEngine cql(CqlEngine local);

  /** Lets the authenticator find the users where this engine has them. */
  void openUsers(PasswordAuthenticator users, Database database, CqlEngine cql);

  /** A call met an error, such as a lack of memory. From now on there is a {@link #problem}. */
  void noteError(Error error);

  /** Called once nothing can refuse the start any more. */
  void started(StatusReporter reporter, @Nullable Mirror mirror);

  /** Calls that are running fail. It may be called again. */
  @Override
  void close();
}
