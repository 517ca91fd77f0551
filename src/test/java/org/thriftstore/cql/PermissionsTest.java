package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;

class PermissionsTest {
  private static final List<String> USERS =
      List.of("admin", "writer", "clerk", "reader", "stranger");

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    Files.write(
        directory.resolve("passwd.properties"), Lists.transform(USERS, it -> it + "=secret"));
    Files.writeString(
        directory.resolve("access.properties"),
        """
        <modify-keyspaces>=admin
        shop.<rw>=admin,writer
        shop.<ro>=reader
        shop.orders.<rw>=clerk
        """);
    server =
        TestServer.start(
            directory,
            "<Storage><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            new Overrides());
    try (ScriptConnection admin = connectAs("admin").inNewKeyspace("shop")) {
      admin.execute("CREATE TABLE orders (k int PRIMARY KEY, v int)");
      admin.execute("CREATE TABLE prices (k int PRIMARY KEY, v int)");
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM system.schema_keyspaces           | admin writer clerk reader stranger
          SELECT * FROM shop.orders                       | admin writer clerk reader
          SELECT * FROM shop.prices                       | admin writer reader
          UPDATE shop.orders SET v = 1 WHERE k = 1 IF v = 2 | admin writer clerk
          TRUNCATE shop.orders                            | admin writer clerk
          BEGIN BATCH DELETE FROM shop.orders WHERE k = 1; DELETE FROM shop.prices WHERE k = 1 APPLY BATCH | admin writer
          CREATE TABLE IF NOT EXISTS shop.orders (k int PRIMARY KEY) | admin writer
          ALTER TABLE shop.orders WITH gc_grace_seconds = 9 | admin writer
          CREATE INDEX IF NOT EXISTS ON shop.orders (v)   | admin writer
          CREATE TYPE IF NOT EXISTS shop.orders (a int)   | admin writer
          DROP TYPE IF EXISTS shop.absent                 | admin writer
          DROP INDEX IF EXISTS shop.absent                | admin writer
          DROP TABLE IF EXISTS shop.absent                | admin writer
          ALTER KEYSPACE shop WITH durable_writes = true  | admin
          DROP KEYSPACE IF EXISTS absent                  | admin
          """)
  void aStatementRunsForJustTheUsersWhoseAccessCoversIt(String statement, String permitted) {
    for (String user : USERS) {
      try (ScriptConnection connection = connectAs(user)) {
        String answer = connection.answer(statement).toString();
        boolean allowed = permitted.contains(user);
        assertEquals(!allowed, answer.contains(ScriptConnection.REFUSED), user + ": " + answer);
        assertEquals(!allowed, answer.contains("has no permission"), user + ": " + answer);
      }
    }
    try (ScriptConnection anonymous = new ScriptConnection(server.connect())) {
      assertTrue(anonymous.answer(statement).toString().contains("You have not logged in"));
    }
  }

  @Test
  void aPreparedStatementIsCheckedForWhoeverRunsIt() {
    ModernCall.PrepareCql3Query prepare =
        new ModernCall.PrepareCql3Query(Bytes.utf8("SELECT * FROM shop.prices"), Compression.NONE);
    try (ScriptConnection reader = connectAs("reader");
        ScriptConnection stranger = connectAs("stranger")) {
      int id = reader.client().call(prepare).itemId();
      var run = new ModernCall.ExecutePreparedCql3Query(id, List.of(), ConsistencyLevel.ONE);
      assertEquals(List.of(), reader.client().call(run).rows());
      for (ModernCall<?> call : List.<ModernCall<?>>of(prepare, run)) {
        String why = assertThrows(ThriftException.class, () -> stranger.client().call(call)).why();
        assertEquals("User stranger has no permission to read shop.prices", why);
      }
    }
  }

  private static ScriptConnection connectAs(String user) {
    ScriptConnection connection = new ScriptConnection(server.connect());
    connection.client().call(new ModernCall.Login(AuthenticationRequest.of(user, "secret")));
    return connection;
  }
}
