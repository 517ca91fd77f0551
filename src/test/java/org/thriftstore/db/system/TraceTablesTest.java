package org.thriftstore.db.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.db.TraceLog;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

class TraceTablesTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "ann=pw\nbob=pw\ncat=pw\ndan=pw");
    Files.writeString(directory.resolve("access.properties"), "<modify-keyspaces>=ann");
    server =
        TestServer.start(
            directory,
            "<Storage><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            new Overrides());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static ThriftClient as(String user) {
    ThriftClient client = server.connect();
    client.call(new ModernCall.Login(AuthenticationRequest.of(user, "pw")));
    return client;
  }

  private static List<String> firstValues(ThriftClient client, String statement) {
    CqlResult result =
        client.call(
            new ModernCall.ExecuteCql3Query(
                Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
    return result.rows().stream()
        .map(row -> row.columns().get(0).value())
        .map(value -> value == null ? "" : value.toUtf8())
        .toList();
  }

  @Test
  void onlyTheNextCallIsTracedAndOnlyItsUserSeesIt() {
    try (ThriftClient ann = as("ann");
        ThriftClient annAgain = as("ann");
        ThriftClient bob = as("bob")) {
      String id = Types.TIME_UUID.format(ann.call(new ModernCall.TraceNextQuery()));
      ann.call(new ModernCall.DescribeClusterName());
      ann.call(new ModernCall.DescribeSnitch());
      String sessions = "SELECT request FROM system_traces.sessions";
      String events = "SELECT activity FROM system_traces.events WHERE session_id = " + id;
      assertEquals(List.of("describe_cluster_name"), firstValues(annAgain, sessions));
      assertEquals(List.of("Request received", "Request complete"), firstValues(annAgain, events));
      assertEquals(List.of(), firstValues(bob, sessions));
      assertEquals(List.of(), firstValues(bob, events));
      assertThrows(
          ThriftException.class,
          () -> ann.call(new ModernCall.SystemDropKeyspace("system_traces")));
    }
  }

  @Test
  void aPasswordIsNeverKept() {
    try (ThriftClient cat = as("cat")) {
      cat.call(new ModernCall.TraceNextQuery());
      assertThrows(
          ThriftException.class, () -> firstValues(cat, "ALTER USER cat WITH Password 'hunter2'"));
      assertEquals(List.of(""), firstValues(cat, "SELECT parameters FROM system_traces.sessions"));
    }
  }

  @Test
  void tracesAreBoundedInNumberAndLength() {
    try (ThriftClient dan = as("dan")) {
      for (int i = 0; i <= TraceLog.MAX_TRACES; i++) {
        dan.call(new ModernCall.TraceNextQuery());
        firstValues(dan, "SELECT key FROM system.local" + " ".repeat(5000));
      }
      List<String> kept = firstValues(dan, "SELECT parameters FROM system_traces.sessions");
      assertEquals(TraceLog.MAX_TRACES, kept.size());
      assertTrue(kept.get(0).contains("SELECT key FROM system.local"));
      assertTrue(kept.get(0).length() < TraceLog.MAX_TEXT_CHARACTERS + 20);
    }
  }
}
