package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.server.ChildServer;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** CQL, conditions and truncations through a mirror of real releases, in every stage. */
@Tag("reference")
class RealCqlMirrorTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT id, at, body, writetime(body) FROM posts",
          "SELECT * FROM tagged",
          "SELECT * FROM tallies",
          "SELECT * FROM emptied");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "2.2.19", "3.11.19"})
  @Timeout(600)
  void bothSidesEndEqual(String version) throws IOException {
    ReferenceCassandra node = new ReferenceCassandra(version, directory.resolve("old"));
    ServerProcess process = node.start();
    try {
      Shop.define(node.thriftAddress());
      mirror(node.thriftAddress(), !version.startsWith("1"));
    } finally {
      process.kill();
    }
  }

  private void mirror(InetSocketAddress address, boolean hasConditions) throws IOException {
    try (ChildServer mirror =
            ChildServer.start(
                directory.resolve("new"), "<Storage/>", "--mirror=127.0.0.1:" + address.getPort());
        Shop shop = new Shop(mirror.address());
        Shop old = new Shop(address)) {
      MirrorDesk desk = new MirrorDesk(mirror.dataDirectory());
      shop.cql("CREATE TABLE posts (id text, at text, body text, PRIMARY KEY (id, at))");
      shop.cql("CREATE TABLE tagged (id text PRIMARY KEY, tags list<text>, names set<text>)");
      shop.cql("CREATE TABLE tallies (id text PRIMARY KEY, total counter)");
      shop.cql("CREATE TABLE emptied (id text PRIMARY KEY, body text) WITH COMPACT STORAGE");
      int insert = shop.prepare("INSERT INTO posts (id, at, body) VALUES (?, ?, ?)");
      int round = 0;
      for (String action : List.of("switch", "back", "switch", "finish")) {
        write(shop, insert, "r" + round++, hasConditions);
        desk.await(it -> it.figures().isSafe() && it.figures().rowsInDoubt() == 0);
        QUERIES.forEach(query -> assertEquals(valuesOf(old, query), valuesOf(shop, query), query));
        desk.move(action);
      }
      QUERIES.forEach(query -> assertEquals(valuesOf(old, query), valuesOf(shop, query), query));
      for (String key : List.of("lock-r1", "lock-r2", "k")) {
        assertEquals(old.row(Shop.ITEMS, key), shop.row(Shop.ITEMS, key));
      }
      assertEquals(List.of(), desk.report().differences());
    }
  }

  private static void write(Shop shop, int insert, String round, boolean hasConditions) {
    shop.cql("USE \"Shop\"");
    shop.execute(insert, "p", round, "body");
    shop.execute(insert, "gone", round, "body");
    shop.cql(
        "INSERT INTO posts (id, at, body) VALUES ('brief', '" + round + "', 'x') USING TTL 900");
    shop.cql(
        "BEGIN BATCH DELETE FROM posts WHERE id = 'gone' DELETE FROM posts WHERE id = 'p' AND at = 'r0' APPLY BATCH");
    shop.cql(
        "UPDATE tagged SET tags = tags + ['"
            + round
            + "'], names = {'"
            + round
            + "'} WHERE id = 't'");
    shop.cql("UPDATE tallies SET total = total + 2 WHERE id = 't'");
    shop.cql("TRUNCATE emptied");
    shop.cql("INSERT INTO emptied (id, body) VALUES ('" + round + "', 'x')");
    shop.put("k", round, "value");
    if (hasConditions) {
      shop.cql(
          "INSERT INTO posts (id, at, body) VALUES ('once', 'x', '" + round + "') IF NOT EXISTS");
      assertTrue(shop.claim("lock-" + round, round));
    }
  }

  private static List<List<Bytes>> valuesOf(Shop side, String query) {
    return side.cql(query).rows().stream()
        .map(row -> row.columns().stream().map(Column::value).toList())
        .toList();
  }
}
