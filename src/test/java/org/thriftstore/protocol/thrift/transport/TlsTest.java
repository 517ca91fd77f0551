package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.HostAndPort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.ServerTls;
import org.thriftstore.protocol.net.TestKeystore;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

class TlsTest {
  private static final String PASSWORD = TestKeystore.PASSWORD;
  private static final Call<String> NAME = new ModernCall.DescribeClusterName();

  @TempDir static Path directory;
  private static Path keystore;
  private static TransportFixture server;

  @BeforeAll
  static void start() throws Exception {
    keystore = TestKeystore.create(directory);
    server =
        new TransportFixture(
            Limits.DEFAULT,
            Tls.server(keystore, PASSWORD, null, null),
            (request, reply) -> reply.value(NAME, "secure"),
            CallObserver.NONE);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static String askName(String host, ClientOptions options) {
    try (ThriftClient client =
        ThriftEndpoint.detect(HostAndPort.fromParts(host, server.address().getPort()), options)
            .connect()) {
      return client.call(NAME);
    }
  }

  private static void assertFails(String words, Runnable action) {
    String message = assertThrows(OperatorException.class, action::run).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void aClientNeedsToTrustTheCertificateAndTheNameInIt() {
    SSLContext trusting = Tls.client(keystore, PASSWORD);
    assertEquals("secure", askName("127.0.0.1", ClientOptions.DEFAULT.withTls(trusting, true)));
    assertFails(
        "TLS failed", () -> askName("localhost", ClientOptions.DEFAULT.withTls(trusting, true)));
    assertEquals("secure", askName("localhost", ClientOptions.DEFAULT.withTls(trusting, false)));
    assertFails(
        "TLS failed",
        () -> askName("127.0.0.1", ClientOptions.DEFAULT.withTls(Tls.client(null, null), true)));
  }

  @Test
  void whereCertificatesAreRequiredOnlyATrustedOneGetsIn() throws Exception {
    ServerTls mutual = Tls.server(keystore, PASSWORD, keystore, PASSWORD);
    Path stranger = TestKeystore.create(Files.createDirectory(directory.resolve("stranger")));
    try (TransportFixture strict =
        new TransportFixture(
            Limits.DEFAULT,
            mutual,
            (request, reply) -> reply.value(NAME, "known"),
            CallObserver.NONE)) {
      Function<SSLContext, String> ask =
          context -> {
            HostAndPort address = HostAndPort.fromParts("127.0.0.1", strict.address().getPort());
            try (ThriftClient client =
                ThriftEndpoint.detect(address, ClientOptions.DEFAULT.withTls(context, true))
                    .connect()) {
              return client.call(NAME);
            }
          };
      assertEquals("known", ask.apply(mutual.context()));
      assertThrows(OperatorException.class, () -> ask.apply(Tls.client(keystore, PASSWORD)));
      assertThrows(
          OperatorException.class,
          () -> ask.apply(Tls.server(stranger, PASSWORD, keystore, PASSWORD).context()));
    }
  }

  @Test
  void aPlainClientIsToldAndLogged() {
    try (CapturedLog log = new CapturedLog()) {
      assertFails("whether it needs TLS", () -> askName("127.0.0.1", ClientOptions.DEFAULT));
      log.await("this port takes only TLS");
    }
  }

  @Test
  void anUnusableKeystoreIsNamedWithTheCause() {
    assertFails("password", () -> Tls.server(keystore, "wrong", null, null));
    assertFails(
        "missing.p12: there is no such file",
        () -> Tls.server(directory.resolve("missing.p12"), PASSWORD, null, null));
  }
}
