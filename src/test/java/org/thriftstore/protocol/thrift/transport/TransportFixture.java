package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.net.ServerTls;
import org.thriftstore.store.mapdb.Eventually;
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
    assertDoesNotThrow(() -> Eventually.holds("the condition holds", condition::getAsBoolean));
  }

  @Override
  public void close() {
    listener.close();
  }
}
