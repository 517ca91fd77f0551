package org.thriftstore.protocol.net;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all of one server's ports share: the limits, the memory budget and the connection count. */
public final class Network {
  private final Limits limits;
  private final MemoryBudget memory;
  private final Consumer<Error> onError;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicInteger connectionCount = new AtomicInteger();

  public Network(Limits limits) {
    this(limits, error -> {});
  }

  /** {@code onError} hears of each {@link Error} on a connection that others may suffer from. */
  public Network(Limits limits, Consumer<Error> onError) {
    this.onError = onError;
    this.limits = limits;
    this.memory = new MemoryBudget(limits.memoryBytes(), limits.stallTimeout());
  }

  /**
   * Opens a port and serves it until the listener is closed.
   *
   * @param name the protocol's, for messages and the names of threads
   * @param tls null for plain connections
   * @throws OperatorException if the address cannot be bound
   */
  public Listener listen(
      String name, InetSocketAddress address, @Nullable ServerTls tls, ConnectionHandler handler) {
    Listener listener = Listener.start(this, name, address, tls, handler);
    listeners.add(listener);
    return listener;
  }

  /**
   * Closes every port, and gives the running calls whose clients are still there a few seconds to
   * reply. It returns when every connection's thread has ended.
   *
   * @param endCalls makes the calls fail that are still running after that
   */
  public void close(Runnable endCalls) {
    Listener.close(listeners, endCalls);
  }

  void noteFailure(Throwable thrown) {
    // A stack is one thread's own. The engine notices by itself if one ends within its changes.
    if (thrown instanceof Error error && !(error instanceof StackOverflowError)) {
      onError.accept(error);
    }
  }

  public Limits limits() {
    return limits;
  }

  public MemoryBudget memory() {
    return memory;
  }

  public int connectionCount() {
    return connectionCount.get();
  }

  boolean admitConnection() {
    int most = limits.maxConnections();
    return connectionCount.getAndUpdate(count -> count < most ? count + 1 : count) < most;
  }

  void connectionEnded() {
    connectionCount.decrementAndGet();
  }
}
