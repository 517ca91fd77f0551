package org.thriftstore.cql.version2;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.thriftstore.server.TestServer;

/** The tests of a class share one server, and each has a keyspace of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedServerTest {
  TestServer server;
  Cql2Client cql;

  @BeforeAll
  void start() {
    server = TestServer.start("<Storage/>");
  }

  @AfterAll
  void stop() {
    server.close();
  }

  @BeforeEach
  void connect() {
    cql = new Cql2Client(server);
  }

  @AfterEach
  void disconnect() {
    cql.close();
  }
}
