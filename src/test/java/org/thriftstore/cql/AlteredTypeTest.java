package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.thriftstore.server.TestServer;

/** A changed user type is in force in files and indexes that were written before, and stays so. */
class AlteredTypeTest {
  @Test
  void oldAndNewValuesAreOneOrderAcrossRestarts() {
    try (TestServer server = TestServer.start("<Storage/>")) {
      try (ScriptConnection cql = new ScriptConnection(server.connect()).inNewKeyspace("ks")) {
        cql.execute("CREATE TYPE p (a ascii)");
        cql.execute(
            "CREATE TABLE t (k int, c frozen<p>, v frozen<p>, s set<frozen<p>>, u p, PRIMARY KEY (k, c))");
        cql.execute("CREATE INDEX ON t (v)");
        cql.execute(
            "INSERT INTO t (k, c, v, s, u) VALUES (1, {a: 'm'}, {a: 'x'}, {{a: 'y'}}, {a: 'z'})");
      }
      server.restart();
      try (ScriptConnection cql = new ScriptConnection(server.connect())) {
        cql.execute("UPDATE ks.t SET v = {a: 'x'} WHERE k = 1 AND c = {a: 'n'}");
        cql.execute("ALTER TYPE ks.p ALTER a TYPE text");
        cql.execute("ALTER TYPE ks.p ADD b int");
        cql.execute(
            "UPDATE ks.t SET s = s + {{a: 'y', b: 1}}, u.b = 2 WHERE k = 1 AND c = {a: 'm'}");
        cql.execute("UPDATE ks.t SET v = {a: 'x'} WHERE k = 1 AND c = {a: 'm', b: 0}");
        assertRows(cql);
      }
      server.restart();
      try (ScriptConnection cql = new ScriptConnection(server.connect())) {
        assertRows(cql);
      }
    }
  }

  private static void assertRows(ScriptConnection cql) {
    assertEquals(
        List.of(
            "m | null | [(y), (y, 1)] | (z, 2)", "m | 0 | null | null", "n | null | null | null"),
        cql.rows("SELECT c.a, c.b, s, u FROM ks.t WHERE v = {a: 'x'}"));
  }
}
