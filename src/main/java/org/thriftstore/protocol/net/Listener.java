package org.thriftstore.protocol.net;

import com.google.common.base.CharMatcher;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;

/** An open port, with a thread for each of its connections. */
public final class Listener implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

  /** Room for a whole pool that connects at once. */
  private static final int BACKLOG = 4096;

  private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(5);

  /** Enough for a quick call of a client that has closed only its sending side. */
  private static final Duration GONE_GRACE = Duration.ofMillis(200);

  private static final Duration ACCEPT_RETRY = Duration.ofMillis(100);
  private static final Duration LONGEST_WATCH_PERIOD = Duration.ofMillis(500);

  private final Network network;
  private final String name;
  private final ServerSocket serverSocket;
  private final @Nullable ServerTls tls;
  private final ConnectionHandler handler;
  private final Map<Connection, Thread> connections = new ConcurrentHashMap<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final RateLimiter refusalWarnings = RateLimiter.create(1);
  private final Thread acceptor;
  private final Thread watchdog;

  private Listener(
      Network network,
      String name,
      ServerSocket serverSocket,
      @Nullable ServerTls tls,
      ConnectionHandler handler) {
    this.network = network;
    this.name = name;
    this.serverSocket = serverSocket;
    this.tls = tls;
    this.handler = handler;
    this.acceptor = newThread("acceptor", this::acceptUntilClosed);
    this.watchdog = newThread("watchdog", this::watchUntilClosed);
  }

  static Listener start(
      Network network,
      String name,
      InetSocketAddress address,
      @Nullable ServerTls tls,
      ConnectionHandler handler) {
    Listener listener = new Listener(network, name, bind(name, address), tls, handler);
    listener.acceptor.start();
    listener.watchdog.start();
    return listener;
  }

  private static ServerSocket bind(String name, InetSocketAddress address) {
    try {
      if (address.isUnresolved()) {
        throw new UnknownHostException("unknown host");
      }
      return new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot listen for %s on %s: %s"
              .formatted(
                  name,
                  HostAndPort.fromParts(address.getHostString(), address.getPort()),
                  e.getMessage()),
          e);
    }
  }

  /** Where it listens, with the port that the system chose if 0 was asked for. */
  public InetSocketAddress address() {
    return (InetSocketAddress) serverSocket.getLocalSocketAddress();
  }

  private Thread newThread(String role, Runnable work) {
    Thread thread = new Thread(work, "thriftstore-" + name.toLowerCase(Locale.ROOT) + "-" + role);
    thread.setDaemon(true);
    return thread;
  }

  private void acceptUntilClosed() {
    while (!serverSocket.isClosed()) {
      try {
        admit(serverSocket.accept());
      } catch (IOException | OutOfMemoryError e) {
        // The process is out of files or threads, which ending connections will cure.
        if (!serverSocket.isClosed()) {
          warnOfRefusal(e.toString());
          Uninterruptibles.sleepUninterruptibly(ACCEPT_RETRY);
        }
      }
    }
  }

  private void admit(Socket socket) throws IOException {
    if (!network.admitConnection()) {
      socket.close();
      warnOfRefusal(
          "the limit of " + network.limits().maxConnections() + " connections is reached");
      return;
    }
    try {
      Connection connection = new Connection(socket, network);
      Thread thread = newThread(connection.peer().toString(), () -> serve(connection));
      connections.put(connection, thread);
      thread.start();
    } catch (IOException | OutOfMemoryError e) {
      connections.values().removeIf(thread -> thread.getState() == Thread.State.NEW);
      network.connectionEnded();
      socket.close();
      throw e;
    }
  }

  private void warnOfRefusal(String cause) {
    if (refusalWarnings.tryAcquire()) {
      LOG.warn("Refused a {} connection: {}", name, cause);
    }
  }

  private void serve(Connection connection) {
    try {
      if (tls == null || connection.startTls(tls)) {
        handler.serve(connection);
      }
    } catch (SSLException e) {
      LOG.warn(
          "TLS failed on the {} connection from {}: {}",
          name,
          connection.peer(),
          CharMatcher.javaIsoControl().replaceFrom(String.valueOf(e.getMessage()), ' '));
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Lost the {} connection from {}", name, connection.peer(), e);
    } catch (RuntimeException | Error e) {
      network.noteFailure(e);
      LOG.error(
          "Closed the {} connection from {} after an internal error", name, connection.peer(), e);
    } finally {
      connection.memory().close();
      network.connectionEnded();
      connection.abort();
      // Once closing has begun, the entry stays so that close() can wait for this thread's end.
      if (!serverSocket.isClosed()) {
        connections.remove(connection);
      }
    }
  }

  private void watchUntilClosed() {
    Duration period =
        Collections.min(
            List.of(network.limits().stallTimeout().dividedBy(4), LONGEST_WATCH_PERIOD));
    while (!Uninterruptibles.awaitUninterruptibly(closed, period)) {
      connections.keySet().forEach(Connection::abortIfStalled);
    }
  }

  /**
   * Closes the port, gives running requests a few seconds to reply, and returns when every thread
   * has ended. No thread is interrupted, since that would close any file that it is using.
   */
  @Override
  public void close() {
    close(List.of(this), () -> {});
  }

  /** As in {@link Network#close}. */
  static void close(List<Listener> listeners, Runnable endCalls) {
    listeners.forEach(Listener::stopAccepting);
    Map<Connection, Thread> all = new HashMap<>();
    listeners.forEach(listener -> all.putAll(listener.connections));
    all.keySet().forEach(Connection::stopReading);
    long startNanos = System.nanoTime();
    all.forEach(
        (connection, thread) -> {
          Duration grace = connection.isGone() ? GONE_GRACE : SHUTDOWN_GRACE;
          Uninterruptibles.joinUninterruptibly(
              thread, grace.minusNanos(System.nanoTime() - startNanos));
        });
    all.keySet().forEach(Connection::abort);
    if (all.values().stream().anyMatch(Thread::isAlive)) {
      endCalls.run();
    }
    all.values().forEach(Uninterruptibles::joinUninterruptibly);
    listeners.forEach(listener -> listener.connections.clear());
  }

  private void stopAccepting() {
    try {
      serverSocket.close();
    } catch (IOException e) {
      LOG.warn("Could not close the {} port", name, e);
    }
    closed.countDown();
    Uninterruptibles.joinUninterruptibly(acceptor);
    Uninterruptibles.joinUninterruptibly(watchdog);
  }
}
