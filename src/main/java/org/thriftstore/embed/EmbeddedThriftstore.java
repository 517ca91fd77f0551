package org.thriftstore.embed;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.Server;
import org.thriftstore.server.Users;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Logins;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Shell;
import org.thriftstore.tool.transfer.dataset.UnitDataset;

/**
 * A server in this JVM, for tests. It listens on a free loopback port and keeps its data in a
 * temporary directory, whatever its configuration file says.
 *
 * <pre>{@code
 * try (var server = EmbeddedThriftstore.builder().scriptResource("schema.txt").start()) {
 *   Cluster cluster = HFactory.getOrCreateCluster("test", server.hostAndPort());
 * }
 * }</pre>
 */
public final class EmbeddedThriftstore implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final Path directory;
  private final Server server;
  private final Checkpoint start;

  private EmbeddedThriftstore(Path directory, Server server) {
    this.directory = directory;
    this.server = server;
    this.start = new Checkpoint(server.database());
  }

  public static Builder builder() {
    return new Builder();
  }

  public String host() {
    return HOST;
  }

  /** The Thrift port. */
  public int port() {
    return server.thriftAddress().getPort();
  }

  /** Such as {@code 127.0.0.1:40123}, which Hector and Astyanax take. */
  public String hostAndPort() {
    return HOST + ":" + port();
  }

  /** Where CQL drivers connect, after {@link Builder#nativeProtocol}. */
  public InetSocketAddress nativeAddress() {
    return server
        .nativeAddress()
        .orElseThrow(() -> new IllegalStateException("Call nativeProtocol() on the builder first"));
  }

  /** Remembers the present data, so that it can be brought back. */
  public Checkpoint checkpoint() {
    return new Checkpoint(server.database());
  }

  /** Returns the data to what the scripts wrote. The schema and open connections stay. */
  public void reset() {
    start.restore();
  }

  /** Stops the server and all of its threads, and deletes its data. */
  @Override
  public synchronized void close() {
    discard(server, directory);
  }

  private static void discard(@Nullable Server server, Path directory) {
    try {
      if (server != null) {
        server.close();
      }
    } finally {
      delete(directory);
    }
  }

  private static void delete(Path directory) {
    try {
      if (Files.exists(directory)) {
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What to start with. By default that is no keyspace, RandomPartitioner and no login. */
  public static final class Builder {
    private final List<Step> steps = new ArrayList<>();
    private Supplier<ConfigurationFile> configuration =
        () -> Input.ofText("the default configuration", "<Storage/>").asConfiguration();
    private ClientOptions scriptOptions = ClientOptions.DEFAULT;
    private Clock clock = Clock.systemUTC();
    private int port;
    private int nativePort = Overrides.NO_PORT;

    private interface Step {
      void runOn(HostAndPort server) throws IOException;
    }

    private Builder() {}

    /**
     * Takes the schema, the partitioner, logins and limits from a storage-conf.xml or
     * cassandra.yaml.
     */
    public Builder configuration(Path file) {
      configuration = () -> ConfigurationFile.at(file);
      return this;
    }

    /** As {@link #configuration}, from the class path. */
    public Builder configurationResource(String name) {
      configuration = () -> Input.ofResource(name).asConfiguration();
      return this;
    }

    /** Runs a file of cassandra-cli or CQL statements at the start, after any added before. */
    public Builder script(Path file) {
      return addScript(() -> Input.ofFile(file));
    }

    /** As {@link #script}, from the class path. */
    public Builder scriptResource(String name) {
      return addScript(() -> Input.ofResource(name));
    }

    /** As {@link #script}, with the statements themselves. */
    public Builder statements(String statements) {
      return addScript(() -> Input.ofText("the statements", statements));
    }

    /**
     * Loads a cassandra-unit dataset, in XML, JSON or YAML, after whatever was added before. As in
     * cassandra-unit, its keyspace is first dropped if it exists.
     */
    public Builder dataset(Path file) {
      return addDataset(() -> Input.ofFile(file));
    }

    /** As {@link #dataset}, from the class path. */
    public Builder datasetResource(String name) {
      return addDataset(() -> Input.ofResource(name));
    }

    private Builder addScript(Supplier<Input> source) {
      steps.add(
          server -> {
            Input script = source.get();
            Shell.setUp(server, scriptOptions, clock, script.name(), script.text());
          });
      return this;
    }

    private Builder addDataset(Supplier<Input> source) {
      steps.add(
          server -> {
            Input file = source.get();
            UnitDataset.parse(
                    file.name(),
                    file.content().toArray(),
                    Clock.fixed(clock.instant(), ZoneId.systemDefault()))
                .replaceOn(ThriftEndpoint.detect(server, scriptOptions), clock);
          });
      return this;
    }

    /** Who runs the scripts. Under PasswordAuthenticator, this user is made, as a superuser. */
    public Builder login(String user, String password) {
      scriptOptions = scriptOptions.withCredentials(new Credentials(user, password));
      return this;
    }

    /** A fixed Thrift port, for an application that cannot be told another. */
    public Builder port(int fixedPort) {
      port = fixedPort;
      return this;
    }

    /** Also serves CQL's native protocol, on a free port. */
    public Builder nativeProtocol() {
      nativePort = 0;
      return this;
    }

    /** The server's clock. Moving it on expires columns without waiting. */
    public Builder clock(Clock serverClock) {
      clock = serverClock;
      return this;
    }

    /**
     * Starts a new server, and returns when the scripts have run.
     *
     * @throws OperatorException with the file, line and cause, and with nothing left running
     */
    public EmbeddedThriftstore start() {
      Path directory = temporaryDirectory();
      Server server = null;
      try {
        Configuration configured = configure(directory);
        makeFirstUser(configured);
        server = Server.start(configured, clock);
        HostAndPort address = HostAndPort.fromParts(HOST, server.thriftAddress().getPort());
        for (Step step : steps) {
          step.runOn(address);
        }
        return new EmbeddedThriftstore(directory, server);
      } catch (IOException e) {
        discard(server, directory);
        throw new UncheckedIOException(e);
      } catch (RuntimeException | Error e) {
        discard(server, directory);
        throw e;
      }
    }

    private void makeFirstUser(Configuration configured) {
      if (configured.logins() instanceof Logins.InTables tables) {
        Credentials login = scriptOptions.credentials();
        if (login == null) {
          throw new OperatorException(
              tables.place()
                  + ": PasswordAuthenticator needs a first user. Call login() on the builder.");
        }
        Users.setSuperuser(configured, clock, login.user(), login.password());
      }
    }

    private Configuration configure(Path directory) {
      Overrides overrides =
          new Overrides()
              .isolatedIn(directory)
              .listenAddress(HOST)
              .thriftPort(port)
              .nativePort(nativePort)
              .httpPort(Overrides.NO_PORT);
      return configuration.get().read(overrides);
    }

    private static Path temporaryDirectory() {
      try {
        return Files.createTempDirectory("thriftstore");
      } catch (IOException e) {
        throw new OperatorException("Cannot make a temporary directory: " + e, e);
      }
    }
  }
}
