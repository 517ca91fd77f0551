package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.net.ServerTls;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

/** A Thrift port on loopback in front of a handler that a test supplies. */
final class TransportFixture implements AutoCloseable {
  final Network network;
  final Listener listener;

  TransportFixture(Limits limits, Handler handler) {
    this(limits, null, handler, CallObserver.NONE);
  }

  TransportFixture(Limits limits, ServerTls tls, Handler handler, CallObserver observer) {
    network = new Network(limits);
    listener =
        network.listen(
            "Thrift",
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            tls,
            new ThriftProtocol(peer -> handler, observer));
  }

  HostAndPort address() {
    return HostAndPort.fromParts("127.0.0.1", listener.address().getPort());
  }

  ThriftClient client(boolean framed) {
    return ThriftClient.open(
        address(), framed, ClientOptions.DEFAULT.withTimeout(Duration.ofSeconds(30)));
  }

  RawConnection raw(boolean framed) throws IOException {
    return new RawConnection(listener.address(), framed);
  }

  /** Waits for something that a server's thread does in its own time. */
  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() < deadline, "The condition never held");
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
  }

  @Override
  public void close() {
    listener.close();
  }
}
