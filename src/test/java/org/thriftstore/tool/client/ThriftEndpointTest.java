package org.thriftstore.tool.client;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.thrift.transport.CallObserver;
import org.thriftstore.protocol.thrift.transport.Handler;
import org.thriftstore.protocol.thrift.transport.ThriftProtocol;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;

class ThriftEndpointTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<Call<?>> calls = new CopyOnWriteArrayList<>();

  /** A server that, like a real release, knows one generation's calls. */
  private Listener serve(Generation generation) {
    Handler handler =
        (request, reply) -> {
          if (request.generation() != generation) {
            throw new ThriftException(
                Fault.APPLICATION, "Invalid method name: '" + request.call().type().name() + "'");
          }
          calls.add(request.call());
          reply.begin(TType.STRING).writeString("x".repeat(100_000));
        };
    return new Network(Limits.DEFAULT)
        .listen("Thrift", ANY_PORT, null, new ThriftProtocol(peer -> handler, CallObserver.NONE));
  }

  private static HostAndPort addressOf(Listener listener) {
    return HostAndPort.fromParts("127.0.0.1", listener.address().getPort());
  }

  @ParameterizedTest
  @EnumSource
  void theGenerationIsDetectedAndItsOwnLoginIsUsed(Generation generation) {
    try (Listener server = serve(generation)) {
      ThriftEndpoint endpoint =
          ThriftEndpoint.detect(
              addressOf(server),
              ClientOptions.DEFAULT.withCredentials(new Credentials("ann", "secret")));
      assertEquals(Set.of(generation), endpoint.generations());
      assertEquals(generation == Generation.MODERN, endpoint.preferringFrames().framed());
      calls.clear();
      endpoint.connect("Space").close();
    }
    AuthenticationRequest login = AuthenticationRequest.of("ann", "secret");
    assertEquals(
        generation == Generation.CLASSIC
            ? List.of(new ClassicCall.Login("Space", login))
            : List.of(new ModernCall.Login(login), new ModernCall.SetKeyspace("Space")),
        calls);
    assertFalse(calls.toString().contains("secret"));
  }

  @Test
  void aReplyOverTheClientsLimitClosesIt() {
    Call<String> call = new ModernCall.DescribeSnitch();
    try (Listener server = serve(Generation.MODERN);
        ThriftClient client =
            ThriftClient.open(
                addressOf(server), true, ClientOptions.DEFAULT.withMaxReplyBytes(50_000))) {
      assertThrows(ReplyTooLargeException.class, () -> client.call(call));
      assertTrue(
          assertThrows(ConnectionException.class, () -> client.call(call))
              .getMessage()
              .contains("closed"));
    }
  }

  @Test
  void aSilentPortAndAClosedOneGiveOneLineEach() throws IOException {
    ClientOptions options = ClientOptions.DEFAULT.withTimeout(Duration.ofMillis(200));
    HostAndPort address;
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = HostAndPort.fromParts("127.0.0.1", silent.getLocalPort());
      String message =
          assertThrows(ConnectionException.class, () -> ThriftEndpoint.detect(address, options))
              .getMessage();
      assertTrue(
          message.contains("does not answer as a Thrift Cassandra")
              && message.contains("no answer in 200 ms"),
          message);
    }
    String refusal =
        assertThrows(ConnectionException.class, () -> ThriftEndpoint.detect(address, options))
            .getMessage();
    assertTrue(
        refusal.startsWith("Cannot connect to " + address + ": Connection refused"), refusal);
  }
}
