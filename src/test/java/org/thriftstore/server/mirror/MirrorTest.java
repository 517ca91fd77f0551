package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.server.mirror.Shop.COUNTS;
import static org.thriftstore.server.mirror.Shop.ITEMS;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.cli.Invocation;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** The stages, with another Thriftstore as the old cluster. */
class MirrorTest {
  @TempDir Path directory;
  private MirrorRig rig;
  private MirrorDesk desk;
  private Shop behindItsBack;

  @BeforeEach
  void fillTheOldCluster() throws IOException {
    rig = new MirrorRig(directory, TestServer.start(MirrorRig.XML));
    desk = rig.desk;
    Shop.define(rig.old.address());
    behindItsBack = new Shop(rig.old.address());
    for (int i = 0; i < 20; i++) {
      behindItsBack.put("old" + i, "name", "value" + i);
    }
    behindItsBack.put(ITEMS, "brief", Shop.column("name", "value", Shop.now(), 3600));
    behindItsBack.add("hits", "total", 40);
  }

  @AfterEach
  void stop() throws IOException {
    behindItsBack.close();
    rig.close();
  }

  @Test
  void oneConnectionGoesThroughEveryStageAndBothSidesEndEqual() {
    rig.start();
    try (Shop shop = rig.connect()) {
      shop.cql("CREATE TABLE posts (id text, at text, body text, PRIMARY KEY (id, at))");
      shop.cql("CREATE TABLE tagged (id text PRIMARY KEY, tags list<text>)");
      int insert = shop.prepare("INSERT INTO posts (id, at, body) VALUES (?, ?, ?)");
      int round = 0;
      for (String action : List.of("switch", "back", "switch", "finish")) {
        writeOneOfEach(shop, insert, "r" + round++);
        rig.assertEqual();
        desk.move(action);
      }
      rig.cable.cut();
      writeOneOfEach(shop, insert, "last");
      assertEquals(Map.of("total", "45"), shop.row(COUNTS, "hits"));
      assertEquals(5, shop.cql("SELECT * FROM posts WHERE id = 'p'").rows().size());
    }
    assertEquals(Map.of("total", "44"), behindItsBack.row(COUNTS, "hits"));
    assertEquals(List.of(), desk.report().differences());
    rig.server.close();
    rig.server = Server.start(rig.configuration(desk.directory()), Clock.systemUTC());
    try (Shop shop = rig.connect()) {
      assertEquals(Map.of("name", "value~"), shop.row(ITEMS, "brief"));
    }
  }

  private static void writeOneOfEach(Shop shop, int insert, String round) {
    shop.put(round, "name", round);
    shop.put(ITEMS, round, Shop.column("brief", round, Shop.now(), 600));
    shop.put("gone" + round, "name", round);
    shop.removeRow("gone" + round);
    shop.add("hits", "total", 1);
    shop.add("passing", round, 7);
    shop.removeCounter("passing", round);
    assertTrue(shop.claim("lock" + round, round));
    shop.execute(insert, "p", round, "body");
    shop.cql(
        "UPDATE posts SET body = 'new' WHERE id = 'p' AND at = '" + round + "' IF body = 'body'");
    shop.cql("UPDATE tagged SET tags = tags + ['a', '" + round + "'] WHERE id = 't'");
    shop.cql("UPDATE tagged SET tags = tags - ['a'] WHERE id = 't'");
    shop.cql(
        "BEGIN BATCH INSERT INTO posts (id, at) VALUES ('q', '%s'); DELETE FROM \"Shop\".posts WHERE id = 'q2'; APPLY BATCH"
            .formatted(round));
    shop.cql2("UPDATE Items SET '" + round + "' = 'ab' WHERE KEY = 'cd'");
  }

  @Test
  void schemaChangesAndTruncationsReachBothSidesInEitherStage() {
    rig.start();
    try (Shop shop = rig.connect()) {
      for (String name : List.of("Before", "After")) {
        shop.client.call(new ModernCall.SystemAddColumnFamily(Shop.family(name)));
        shop.put(name, "key", Shop.column("name", "first", Shop.now(), null));
        rig.assertEqual();
        shop.client.call(new ModernCall.Truncate(name));
        shop.put(name, "other", Shop.column("name", "second", 1, null));
        rig.assertEqual();
        assertEquals(Map.of(), shop.row(name, "key"));
        assertEquals(Map.of("name", "second"), behindItsBack.row(name, "other"));
        shop.client.call(new ModernCall.SystemDropColumnFamily(name));
        assertNull(rig.server.database().catalog().table("Shop", name));
        desk.move(name.equals("Before") ? "switch" : "back");
      }
      shop.cql("DROP KEYSPACE \"Shop\"");
      assertEquals(Map.of(), rig.server.database().catalog().keyspaces());
    }
  }

  @Test
  void aRowChangedBehindItsBackBlocksTheSwitchIsNamedAndIsRepaired() {
    rig.start();
    desk.awaitSafe();
    assertEquals(0, desk.run("status").status());
    behindItsBack.put("old7", "name", "changed");
    desk.assertRefused("switch", "Shop.Items key 'old7'");
    assertTrue(desk.run("status").out().contains("Shop.Items key 'old7'"));
    desk.awaitSafe();
    behindItsBack.removeRow("old8");
    desk.assertRefused("switch", "Shop.Items key 'old8'");
    desk.move("switch");
    rig.cable.cut();
    try (Shop shop = rig.connect()) {
      assertEquals(Map.of("name", "changed"), shop.row(ITEMS, "old7"));
      assertEquals(Map.of(), shop.row(ITEMS, "old8"));
    }
  }

  @Test
  void aCellThatOurDeletionHidesIsCopiedAgainWithItsTable() {
    rig.start();
    desk.awaitSafe();
    behindItsBack.client.call(new ModernCall.Truncate(ITEMS));
    desk.assertRefused("switch", "Shop.Items key");
    rig.assertEqual();
    try (Shop shop = rig.connect()) {
      shop.put(ITEMS, "old3", Shop.column("name", "ancient", 1, null));
    }
    desk.assertRefused("switch", "key 'old3'");
    rig.assertEqual();
  }

  @Test
  void theSwitchWaitsForTheBackfill() {
    rig.columnsPerSecond = 1;
    rig.start();
    assertEquals(1, desk.run("status").status());
    desk.assertRefused("switch", "The backfill is not done");
    desk.assertRefused("switch --no-compare", "The backfill is not done");
    desk.assertRefused("finish --force", "the stage is 'following'");
  }

  @Test
  void aReadThatDiffersIsNamedButNotOnTheStatusPage() throws Exception {
    rig.start();
    desk.awaitSafe();
    try (Shop shop = rig.connect()) {
      shop.row(ITEMS, "old1");
      desk.await(it -> it.figures().readsCompared() == 1);
      behindItsBack.put("old2", "name", "changed");
      assertEquals(Map.of("name", "changed"), shop.row(ITEMS, "old2"));
    }
    MirrorReport report = desk.await(it -> it.figures().readsDiffered() == 1);
    assertTrue(report.differences().get(0).startsWith("get_slice of Shop.Items key 'old2'"));
    rig.assertEqual();
    assertTrue(page("metrics").contains("thriftstore_mirror_reads_differed_total 1.0"));
    assertTrue(page("status.json").contains("\"readsDiffered\":1"));
    assertFalse((page("metrics") + page("status.json")).contains("old2"));
  }

  private String page(String name) throws IOException {
    int port = rig.server.httpAddress().orElseThrow().getPort();
    return Resources.toString(
        URI.create("http://127.0.0.1:" + port + "/" + name).toURL(), StandardCharsets.UTF_8);
  }

  @Test
  void anAdditionWhoseReplyIsLostCountsOnceInEitherStage() {
    rig.start();
    desk.awaitSafe();
    try (Shop shop = rig.connect()) {
      rig.cable.loseReplyTo("add");
      assertEquals(
          Fault.TIMED_OUT,
          assertThrows(ThriftException.class, () -> shop.add("hits", "total", 1)).fault());
      desk.move("switch");
      assertEquals(Map.of("total", "41"), shop.row(COUNTS, "hits"));
      rig.cable.loseReplyTo("add");
      shop.add("hits", "total", 1);
      rig.assertEqual();
    }
    assertEquals(Map.of("total", "42"), behindItsBack.row(COUNTS, "hits"));
  }

  @Test
  void backAndFinishAreRefusedWhileTheOldClusterLacksAWriteEvenAfterARestart() {
    rig.start();
    desk.move("switch");
    rig.cable.cut();
    try (Shop shop = rig.connect()) {
      shop.add("hits", "total", 2);
      shop.removeRow("old1");
    }
    desk.assertRefused("back", "may lack writes");
    rig.server.close();
    rig.start();
    assertEquals(2, desk.report().figures().rowsInDoubt());
    desk.assertRefused("back --force", "may lack writes");
    desk.assertRefused("finish", "may lack writes");
    rig.cable.plugInto(rig.old.address());
    desk.move("back");
    assertEquals(Map.of("total", "42"), behindItsBack.row(COUNTS, "hits"));
    assertEquals(Map.of(), behindItsBack.row(ITEMS, "old1"));
  }

  @Test
  void afterTheSwitchAStrangersWriteOrDropIsNeitherUndoneNorFollowed() {
    rig.start();
    desk.move("switch");
    behindItsBack.put("forgotten", "name", "value");
    desk.assertRefused("finish", "key 'forgotten'");
    assertEquals(Map.of("name", "value"), behindItsBack.row(ITEMS, "forgotten"));
    behindItsBack.client.call(new ModernCall.SystemDropColumnFamily(COUNTS));
    try (Shop shop = rig.connect()) {
      shop.client.call(new ModernCall.SystemAddColumnFamily(Shop.family("Other")));
      desk.await(it -> it.figures().tablesCopied() == 3);
      assertEquals(0, desk.run("finish", "--force").status());
      assertEquals(Map.of("total", "40"), shop.row(COUNTS, "hits"));
    }
  }

  @Test
  void whileFollowingAFailingStoreFailsNoCall() {
    rig.start();
    desk.awaitSafe();
    rig.server.database().store().close();
    try (Shop shop = rig.connect()) {
      shop.put("new", "name", "value");
      shop.add("hits", "total", 2);
      assertEquals(Map.of("name", "value"), shop.row(ITEMS, "new"));
    }
    desk.await(it -> it.figures().rowsInDoubt() == 2 && !it.figures().isSafe());
    rig.server.close();
    rig.start();
    rig.assertEqual();
  }

  @Test
  void neitherTheDirectoryNorACopyOfItIsServedBeforeTheFinish() throws IOException {
    rig.start();
    desk.awaitSafe();
    assertTrue(rig.server.nativeAddress().isEmpty());
    Path backup = directory.resolve("backup");
    Invocation online = Invocation.of("backup", "--data-dir", desk.directory(), "--to", backup);
    assertTrue(online.err().contains("mirror has not finished"), online.toString());
    rig.server.close();
    Invocation offline = Invocation.of("backup", "--data-dir", desk.directory(), "--to", backup);
    assertTrue(offline.err().contains("has not finished"), offline.toString());
    assertStartRefused(desk.directory(), "Start it with --mirror");
    Files.delete(desk.directory().resolve("thriftstore-mirror.json"));
    assertStartRefused(desk.directory(), "a mirror that had not finished");
    assertTrue(
        assertThrows(OperatorException.class, rig::start)
            .getMessage()
            .contains("already has rows"));
  }

  private void assertStartRefused(Path data, String cause) {
    String message =
        assertThrows(
                OperatorException.class,
                () -> Server.start(rig.configuration(data), Clock.systemUTC()))
            .getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void anExcludedFamilyStaysWithTheOldCluster() {
    behindItsBack.cql(
        "CREATE KEYSPACE logs WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    rig.excluded = List.of("Shop.Counts", "logs");
    rig.start();
    desk.move("switch");
    try (Shop shop = rig.connect()) {
      shop.add("hits", "total", 2);
      assertEquals(Map.of("total", "42"), shop.row(COUNTS, "hits"));
      assertEquals(
          shop.client.call(new ModernCall.DescribeRing("Shop")),
          shop.client.call(new ModernCall.DescribeRing("logs")));
    }
    desk.move("finish");
    assertNull(rig.server.database().catalog().table("Shop", COUNTS));
  }

  @Test
  void classicCallsAreMirroredAndRingAnswersNameUs() {
    rig.xml = "<Storage><AdvertisedAddress>127.0.0.9</AdvertisedAddress></Storage>";
    rig.start();
    ColumnPath path = new ColumnPath(ITEMS, null, Bytes.utf8("name"));
    try (ThriftClient client = ThriftClient.open(rig.server.thriftAddress());
        Shop shop = rig.connect()) {
      for (String action : List.of("switch", "back")) {
        Bytes key = Bytes.utf8(action);
        client.call(new ClassicCall.Insert("Shop", key, path, key, 5, Shop.LEVEL));
        assertEquals(
            key, client.call(new ClassicCall.Get("Shop", key, path, Shop.LEVEL)).column().value());
        assertTrue(
            client.call(new ClassicCall.GetStringProperty("token map")).contains("127.0.0.9"));
        assertEquals(
            List.of("127.0.0.9"),
            shop.client.call(new ModernCall.DescribeRing("Shop")).get(0).endpoints());
        assertEquals(
            List.of(List.of("127.0.0.9")),
            List.copyOf(shop.client.call(new ModernCall.DescribeSchemaVersions()).values()));
        rig.assertEqual();
        desk.move(action);
      }
    }
  }
}
