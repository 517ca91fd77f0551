package org.thriftstore.tool.transfer.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.cluster.GatewayFixture;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.Transfers;

/** A gateway serves a CQL table by CQL alone. */
class GatewayCopyTest extends GatewayFixture {
  private static final String READS =
      "use moved; SELECT k, c, s, v, writetime(v), l, m, p FROM t; SELECT * FROM hits";

  private TestServer embedded;
  private ThriftEndpoint here;
  private ThriftEndpoint there;
  private Transfers transfers;

  GatewayCopyTest() {
    super("moved");
  }

  @BeforeEach
  void fillTheEmbeddedServer(@TempDir Path directory) {
    embedded = TestServer.start("<Storage/>");
    here = Transfers.modern(embedded.hostAndPort());
    there = Transfers.modern(gateway.hostAndPort());
    transfers = new Transfers(directory).only("moved");
    cluster.cql("DROP TABLE IF EXISTS moved.t");
    Scripts.run(there.address(), "DROP TABLE IF EXISTS moved.hits");
    Scripts.run(
        here.address(),
        """
        create keyspace moved; use moved;
        CREATE TYPE pair (a int, b text);
        CREATE TABLE t (k int, c int, s int static, v text, l list<int>, m map<text, int>,
          p frozen<pair>, PRIMARY KEY (k, c)) WITH CLUSTERING ORDER BY (c DESC);
        CREATE INDEX ON t (v);
        CREATE TABLE hits (k int PRIMARY KEY, n counter);
        INSERT INTO t (k, c, s, v, l, m, p) VALUES (1, 1, 5, 'a', [2, 1, 2], {'x': 1}, {a: 1, b: 'b'});
        INSERT INTO t (k, c, v) VALUES (1, 2, 'expires') USING TTL 5000 AND TIMESTAMP 7;
        INSERT INTO t (k, c) VALUES (2, 1);
        UPDATE hits SET n = n + 100 WHERE k = 1;
        """);
  }

  @AfterEach
  void stopTheEmbeddedServer() {
    embedded.close();
  }

  @Test
  void itIsCopiedAsStatementsAndWhatCannotBeComparedIsNotCalledEqual() throws IOException {
    transfers.copy(here, there, false);
    assertArrived();

    assertRefused("moved.hits, moved.t", () -> transfers.copy(here, there, false));
    assertRefused("--exclude moved.hits", () -> transfers.verify(here, there));
    assertArrived();

    Scripts.run(
        there.address(),
        "use moved; UPDATE hits SET n = n + 900 WHERE k = 1; INSERT INTO t (k, c) VALUES (3, 3)");
    transfers.with(Surplus.REMOVE).copy(here, there, false);
    assertArrived();
  }

  @Test
  void itIsImportedAndLeavesByTheShellsCopyAlone() throws IOException {
    Path file = transfers.with(Expiry.Method.NONE).export(here);
    transfers.importExport(there, file);
    transfers.importExport(there, file);
    assertArrived();

    String csv = "COPY moved.t TO STDOUT";
    assertEquals(Scripts.run(here.address(), csv), Scripts.run(there.address(), csv));
    Scripts.run(here.address(), "drop keyspace moved");
    assertRefused("--exclude moved.hits", () -> transfers.export(there));
    assertRefused("--exclude moved.hits", () -> transfers.copy(there, here, false));
    assertFalse(embedded.database().catalog().keyspaces().containsKey("moved"));
  }

  @Test
  void aCopyFindsDeletionsThatTheTargetDoesNotList() throws IOException {
    Scripts.run(
        here.address(),
        "use moved; create column family old with comparator = UTF8Type; set old[61][a] = 01");
    createUpgraded("old");
    table("old").remove("a", null, Long.MAX_VALUE - 1);

    OperatorException refusal =
        assertThrows(
            OperatorException.class, () -> transfers.only("moved.old").copy(here, there, false));
    assertTrue(refusal.getMessage().contains("--make-equal"), refusal.getMessage());
    transfers.only("moved.old").with(Surplus.REMOVE).copy(here, there, false);

    assertEquals("a=\1", table("old").row("a"));
  }

  private void assertArrived() {
    assertEquals(Scripts.run(here.address(), READS), Scripts.run(there.address(), READS));
    List<String> ttl =
        Scripts.run(there.address(), "SELECT ttl(v) FROM moved.t WHERE k = 1 AND c = 2");
    assertEquals(4900, Integer.parseInt(ttl.get(2).strip()), 100);
  }

  private static void assertRefused(String words, Executable transfer) {
    String message = assertThrows(OperatorException.class, transfer).getMessage();
    assertTrue(message.contains(words), message);
  }
}
