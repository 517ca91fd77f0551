package org.thriftstore.protocol.net;

import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What all of one server's ports share: the limits, the memory budget and the connection count. */
public final class Network {
  private final Limits limits;
  private final MemoryBudget memory;
  private final AtomicInteger connectionCount = new AtomicInteger();

  public Network(Limits limits) {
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
    return Listener.start(this, name, address, tls, handler);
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
