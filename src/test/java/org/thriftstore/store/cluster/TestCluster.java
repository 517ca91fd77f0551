package org.thriftstore.store.cluster;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.driver.DriverSessions;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * The one Cassandra node that a run's tests share. With {@code -Dthriftstore.cluster=HOST:PORT} it
 * is one that already runs, which needs RandomPartitioner, {@code drop_compact_storage_enabled} and
 * a {@code tombstone_failure_threshold} of {@value #MAX_TOMBSTONES}, and whose keyspaces the tests
 * may drop.
 */
public final class TestCluster implements AutoCloseable {
  static final String VERSION = "5.0.9";
  static final int MAX_TOMBSTONES = 5000;

  /** Gives tests a {@link TestCluster} parameter. */
  public static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == TestCluster.class;
    }

    @Override
    public TestCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(TestCluster.class, type -> new TestCluster(), TestCluster.class);
    }
  }

  private final InetSocketAddress address;
  private final CqlSession session;
  private Path directory;
  private ServerProcess process;

  private TestCluster() {
    String running = System.getProperty("thriftstore.cluster");
    if (running == null) {
      try {
        directory = Files.createTempDirectory("cassandra");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      ReferenceCassandra node =
          node(directory).setting("tombstone_failure_threshold", MAX_TOMBSTONES);
      // A busy machine must not turn a test's races into timeouts.
      for (String timeout :
          List.of("cas_contention", "read_request", "write_request", "counter_write_request")) {
        node.setting(timeout + "_timeout", "10s");
      }
      process = node.start();
      address = node.nativeAddress();
    } else {
      HostAndPort host = HostAndPort.fromString(running);
      address = new InetSocketAddress(host.getHost(), host.getPort());
    }
    session = DriverSessions.open(options());
  }

  /** The settings of a node, before it is started. */
  static ReferenceCassandra node(Path directory) {
    return new ReferenceCassandra(VERSION, directory)
        .setting("drop_compact_storage_enabled", true)
        .setting("auto_snapshot", false);
  }

  static HostAndPort hostOf(InetSocketAddress node) {
    return HostAndPort.fromParts(node.getHostString(), node.getPort());
  }

  public InetSocketAddress address() {
    return address;
  }

  ClusterOptions options() {
    return ClusterOptions.of(address);
  }

  CqlSession session() {
    return session;
  }

  public Overrides overrides() {
    return new Overrides().cluster(List.of(hostOf(address)));
  }

  public TestServer startGateway(String xml) {
    return TestServer.start(xml, overrides(), Clock.systemUTC());
  }

  /** Runs a statement straight on the node. */
  public List<Row> cql(String statement) {
    return session
        .execute(SimpleStatement.newInstance(statement).setTimeout(Duration.ofMinutes(1)))
        .all();
  }

  public void dropKeyspace(String name) {
    cql("DROP KEYSPACE IF EXISTS " + CqlText.name(name));
  }

  public void recreateKeyspace(String name) {
    dropKeyspace(name);
    cql(
        "CREATE KEYSPACE "
            + CqlText.name(name)
            + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
  }

  @Override
  public void close() throws IOException {
    session.close();
    if (process != null) {
      process.kill();
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
