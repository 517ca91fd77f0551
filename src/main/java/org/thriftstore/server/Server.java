package org.thriftstore.server;

import com.google.common.net.InetAddresses;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.cql.roles.PasswordAuthenticator;
import org.thriftstore.cql.roles.RoleEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.system.SystemTables;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.nativeproto.NativeProtocol;
import org.thriftstore.protocol.net.ConnectionHandler;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.net.ServerTls;
import org.thriftstore.protocol.thrift.ThriftService;
import org.thriftstore.protocol.thrift.modern.CqlCalls;
import org.thriftstore.protocol.thrift.transport.Service;
import org.thriftstore.protocol.thrift.transport.ThriftProtocol;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Logins;
import org.thriftstore.server.config.Ports;
import org.thriftstore.server.mirror.Mirror;
import org.thriftstore.server.mirror.MirrorStart;
import org.thriftstore.server.mirror.state.MirrorSettings;
import org.thriftstore.server.monitor.CallRecorder;
import org.thriftstore.server.monitor.HttpPort;
import org.thriftstore.server.monitor.Monitor;
import org.thriftstore.server.monitor.SlowCallLog;
import org.thriftstore.server.monitor.StatusReporter;

/** A running server. Any number may share a JVM, and a closed one leaves no thread behind. */
public final class Server implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  /** Stops each part that has started, the latest first. */
  private final Deque<Runnable> stops;

  private final Configuration configuration;
  private final @Nullable ServerTls tls;
  private final Backend backend;
  private final Database database;
  private final Network network;
  private final StatusReporter reporter;
  private final InetSocketAddress thriftAddress;
  private @Nullable InetSocketAddress nativeAddress;
  private @Nullable HttpPort http;

  private Server(
      Configuration configuration,
      @Nullable MirrorStart mirroring,
      Clock clock,
      Deque<Runnable> stops) {
    this.configuration = configuration;
    this.stops = stops;
    // What can be refused without touching the data comes first.
    Logins logins = configuration.logins();
    AccessPolicy access = Users.policyOf(logins);
    tls = configuration.tls() == null ? null : configuration.tls().open();

    backend = Backend.open(configuration, clock);
    stops.push(backend::close);
    if (mirroring == null && backend instanceof EmbeddedBackend embedded) {
      embedded.requireWhole();
    }
    database =
        new Database(
            backend.store(), access, clock, backend.node(configuration.node()), SystemTables::all);
    database.applyConfiguredSchema(configuration.keyspaces());

    CqlLimits cqlLimits = configuration.limits().cql();
    CqlEngine cql = backend.cql(new LocalEngine(database, cqlLimits));
    if (access instanceof PasswordAuthenticator users && logins instanceof Logins.InTables tables) {
      backend.openUsers(users, database, cql);
      if (!users.hasUsers()) {
        throw tables.noUsers();
      }
      cql = new RoleEngine(users, cql);
    }

    Service service =
        new ThriftService(
            database, configuration.thriftApiVersion(), new CqlCalls(cql, clock, cqlLimits)::addTo);
    Mirror mirror =
        mirroring == null ? null : new Mirror(mirroring, database, backend, service, backend::cql);
    if (mirror != null) {
      stops.push(mirror::close);
      service = mirror.start();
    }

    network = new Network(configuration.limits().network(), backend::noteError);
    reporter =
        new StatusReporter(
            database,
            backend,
            network::connectionCount,
            () -> Optional.ofNullable(mirror).map(Mirror::figures));
    CallRecorder recorder = new SlowCallLog(configuration.slowCallThreshold(), LOG, startMonitor());
    startNativeProtocol(cql, recorder);
    // Scripts wait for the Thrift port, so it opens last.
    thriftAddress =
        listen(
            "Thrift",
            configuration.ports().thriftPort(),
            "--port",
            new ThriftProtocol(service, recorder.asThriftObserver()));
    stops.push(() -> network.close(backend::close));
    backend.started(reporter, mirror);
  }

  /**
   * Returns when the server answers.
   *
   * @throws org.thriftstore.model.OperatorException with the cause, and with nothing left running
   */
  public static Server start(Configuration configuration, Clock clock) {
    return start(configuration, null, clock);
  }

  /** The same, in front of an old cluster if there are settings for a mirror. */
  public static Server start(
      Configuration configuration, @Nullable MirrorSettings mirror, Clock clock) {
    Deque<Runnable> stops = new ArrayDeque<>();
    try {
      MirrorStart mirroring = mirror == null ? null : MirrorStart.survey(mirror, configuration);
      Server server =
          new Server(
              mirroring == null ? configuration : mirroring.configuration(),
              mirroring,
              clock,
              stops);
      LOG.info("Serving {}; the data is in {}", server.describePorts(), server.backend.place());
      return server;
    } catch (RuntimeException | Error e) {
      runAll(stops);
      throw e;
    }
  }

  private CallRecorder startMonitor() {
    Ports ports = configuration.ports();
    if (ports.httpPort() == null) {
      return CallRecorder.NONE;
    }
    Monitor monitor = new Monitor(reporter, database.clock());
    stops.push(monitor::close);
    InetSocketAddress address = new InetSocketAddress(ports.httpAddress(), ports.httpPort());
    boolean isLocal = !address.isUnresolved() && address.getAddress().isLoopbackAddress();
    http = HttpPort.open(address, isLocal ? null : tls, monitor, database);
    reporter.listensOn("Status page", http.scheme() + "://" + text(http.address()) + "/");
    stops.push(http::close);
    return monitor;
  }

  private void startNativeProtocol(CqlEngine cql, CallRecorder recorder) {
    Integer port = configuration.ports().nativePort();
    if (port == null) {
      return;
    }
    NativeProtocol protocol =
        new NativeProtocol(database, cql, network.memory(), recorder.asNativeObserver());
    stops.push(protocol::close);
    try {
      nativeAddress = listen("CQL", port, "--native-port (a number, or off)", protocol);
    } catch (OperatorException e) {
      if (!configuration.ports().nativePortIsOptional()) {
        throw e;
      }
      LOG.warn("Going on without the native protocol. {}", e.getMessage());
    }
  }

  private InetSocketAddress listen(
      String protocol, int port, String portFlag, ConnectionHandler handler) {
    InetSocketAddress address = new InetSocketAddress(configuration.ports().address(), port);
    try {
      Listener listener = network.listen(protocol, address, tls, handler);
      stops.push(listener::close);
      reporter.listensOn(protocol, text(listener.address()) + (tls == null ? "" : " with TLS"));
      return listener.address();
    } catch (OperatorException e) {
      throw new OperatorException(
          e.getMessage() + ". Choose another place with --listen or " + portFlag + ".", e);
    }
  }

  private String describePorts() {
    String security = tls == null ? "" : " with TLS";
    List<String> ports = new ArrayList<>(List.of("Thrift on " + text(thriftAddress) + security));
    if (nativeAddress != null) {
      ports.add("the native protocol on " + text(nativeAddress) + security);
    }
    if (http != null) {
      ports.add("the status page on " + http.scheme() + "://" + text(http.address()) + "/");
    }
    return String.join(", ", ports);
  }

  private static String text(InetSocketAddress address) {
    return InetAddresses.toUriString(address.getAddress()) + ":" + address.getPort();
  }

  public InetSocketAddress thriftAddress() {
    return thriftAddress;
  }

  public Optional<InetSocketAddress> nativeAddress() {
    return Optional.ofNullable(nativeAddress);
  }

  public Optional<InetSocketAddress> httpAddress() {
    return Optional.ofNullable(http).map(HttpPort::address);
  }

  public Database database() {
    return database;
  }

  /** Lets running calls reply, closes the ports and then the engine. It may be called again. */
  @Override
  public synchronized void close() {
    runAll(stops);
  }

  private static void runAll(Deque<Runnable> stops) {
    if (!stops.isEmpty()) {
      try {
        stops.pop().run();
      } finally {
        runAll(stops);
      }
    }
  }
}
