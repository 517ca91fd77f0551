package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.nativeproto.RawClient.assertError;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.request.AuthResponse;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Prepare;
import com.datastax.oss.protocol.internal.request.Register;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.datastax.oss.protocol.internal.response.AuthSuccess;
import com.datastax.oss.protocol.internal.response.Authenticate;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import com.datastax.oss.protocol.internal.response.result.Prepared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.net.TestKeystore;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;

class SecureDriverTest {
  private static final String XML =
      """
      <Storage>
        <Keyspaces>
          <Keyspace Name="shop"><ColumnFamily Name="orders"/></Keyspace>
          <Keyspace Name="payroll"><ColumnFamily Name="wages"/></Keyspace>
        </Keyspaces>
        <Authenticator>SimpleAuthenticator</Authenticator>
        %s
      </Storage>""";

  @TempDir Path directory;

  private TestServer start(String settings) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret\nroot=other");
    Files.writeString(
        directory.resolve("access.properties"), "shop.<ro>=ann\nshop.<rw>=root\npayroll.<rw>=root");
    return TestServer.start(directory, XML.formatted(settings), new Overrides().nativePort(0));
  }

  private static AuthResponse token(String text) {
    return new AuthResponse(utf8(text).asBuffer());
  }

  private static RawClient loggedIn(TestServer server, String token) throws IOException {
    RawClient client = new RawClient(server.nativeAddress(), 4);
    client.call(new Startup());
    assertInstanceOf(AuthSuccess.class, client.call(token(token)));
    return client;
  }

  @Test
  void aDriverLogsInOverTlsAndHasOnlyItsUsersAccess() throws Exception {
    Path keystore = TestKeystore.create(directory);
    try (TestServer server =
        start(
            "<TlsKeystore>%s</TlsKeystore><TlsKeystorePassword>%s</TlsKeystorePassword>"
                .formatted(keystore, TestKeystore.PASSWORD))) {
      CqlSession session =
          Drivers.to(server)
              .withSslContext(Tls.client(keystore, TestKeystore.PASSWORD))
              .withAuthCredentials("ann", "secret")
              .build();
      try {
        assertEquals(
            Set.of(CqlIdentifier.fromCql("shop")), session.getMetadata().getKeyspaces().keySet());
        assertEquals(List.of(), session.execute("SELECT * FROM shop.orders").all());
        assertEquals(
            List.of(),
            session
                .execute("SELECT * FROM system.schema_columns WHERE keyspace_name = 'payroll'")
                .all());
        assertThrows(UnauthorizedException.class, () -> session.execute("TRUNCATE shop.orders"));
        assertThrows(
            UnauthorizedException.class, () -> session.execute("SELECT * FROM payroll.wages"));
      } finally {
        session.closeAsync();
      }
    }
  }

  @Test
  void nothingIsServedBeforeTheRightPassword() throws IOException {
    try (TestServer server = start("");
        RawClient client = new RawClient(server.nativeAddress(), 4)) {
      assertInstanceOf(Authenticate.class, client.call(new Startup()));
      assertError(ErrorCode.AUTH_ERROR, "", client.call(token("\0ann\0wrong")));
      assertError(ErrorCode.AUTH_ERROR, "user name and a password", client.call(token("ann")));
      assertError(
          ErrorCode.PROTOCOL_ERROR, "AUTH_RESPONSE", client.query("SELECT * FROM system.local"));
      assertError(
          ErrorCode.PROTOCOL_ERROR,
          "AUTH_RESPONSE",
          client.call(new Register(List.of("SCHEMA_CHANGE"))));
      assertInstanceOf(AuthSuccess.class, client.call(token("\0ann\0secret")));
    }
  }

  @Test
  void eventsAndOthersPreparedStatementsFollowTheUsersAccess() throws IOException {
    try (TestServer server = start("");
        RawClient ann = loggedIn(server, "\0ann\0secret");
        RawClient root = loggedIn(server, "\0root\0other")) {
      Prepared select = (Prepared) root.call(new Prepare("SELECT * FROM payroll.wages"));
      assertError(
          ErrorCode.UNAUTHORIZED,
          "ann",
          ann.call(new Execute(select.preparedQueryId, QueryOptions.DEFAULT)));

      ann.call(new Register(List.of("SCHEMA_CHANGE")));
      root.query("CREATE TABLE payroll.bonuses (k int PRIMARY KEY)");
      root.query("CREATE TABLE shop.items (k int PRIMARY KEY)");
      assertEquals(
          "items", assertInstanceOf(SchemaChangeEvent.class, ann.receive().message).object);
    }
  }
}
