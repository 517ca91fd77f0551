package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.server.mirror.Shop.ITEMS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.TestServer;

/** Orders of events in which the sides could come to differ unnoticed. */
class MirrorLossTest {
  @TempDir Path directory;
  private MirrorRig rig;
  private MirrorDesk desk;
  private Shop straight;

  @BeforeEach
  void startTheOldCluster() throws IOException {
    rig = new MirrorRig(directory, TestServer.start(MirrorRig.XML));
    desk = rig.desk;
    Shop.define(rig.old.address());
    straight = new Shop(rig.old.address());
  }

  @AfterEach
  void stop() throws IOException {
    straight.close();
    rig.close();
  }

  @Test
  void aRowWhoseKeyTheServerMakesReachesTheOtherSideBeforeTheStageChanges() {
    straight.cql("CREATE TABLE events (id timeuuid PRIMARY KEY, body text)");
    straight.cql("CREATE TABLE days (day text, at timeuuid, n counter, PRIMARY KEY (day, at))");
    rig.start();
    try (Shop shop = rig.connect()) {
      desk.awaitSafe();
      shop.cql("UPDATE days SET n = n + 1 WHERE day = 'a' AND at = now()");
      assertEquals(List.of(), desk.report().differences());
      for (String action : List.of("switch --no-compare", "back")) {
        shop.cql("INSERT INTO events (id, body) VALUES (now(), 'text')");
        desk.awaitSafe();
        desk.run(action.split(" ", -1));
        assertEquals(
            MirrorRig.cellsOf(rig.old.database()).get("Shop.events"),
            MirrorRig.cellsOf(rig.server.database()).get("Shop.events"));
      }
      rig.assertEqual();
      assertEquals(0, desk.report().figures().rowsDiffered());
    }
  }

  @Test
  void aRepairNeverLiftsTheOldClustersDefaultTtl() {
    straight.cql(
        "CREATE TABLE brief (id text PRIMARY KEY, v text) WITH default_time_to_live = 900");
    rig.start();
    desk.move("switch");
    Table before = rig.old.database().catalog().table("Shop", "brief");
    try (Shop shop = rig.connect()) {
      shop.cql("INSERT INTO brief (id, v) VALUES ('a', 'lasting') USING TTL 0");
      desk.await(it -> it.differences().toString().contains("default TTL"));
      desk.assertRefused("back", "Shop.brief key 'a'");
      shop.cql("INSERT INTO brief (id, v) VALUES ('a', 'passing')");
    }
    rig.assertEqual();
    assertEquals(before, rig.old.database().catalog().table("Shop", "brief"));
  }

  @Test
  void aDropThatIsSlowToShowStillEmptiesATableThatIsMadeAgain() {
    straight.put("key", "name", "dropped");
    rig.start();
    desk.move("switch");
    try (TestServer stale = TestServer.start(MirrorRig.XML);
        Shop shop = rig.connect()) {
      Shop.define(stale.address());
      shop.client.call(new ModernCall.SystemAddColumnFamily(Shop.family("Connects")));
      shop.client.call(new ModernCall.SystemDropColumnFamily("Connects"));
      rig.cable.plugInto(stale.address());
      shop.client.call(new ModernCall.SystemDropColumnFamily(ITEMS));
      rig.cable.plugInto(rig.old.address());
      shop.client.call(new ModernCall.SystemAddColumnFamily(Shop.family(ITEMS)));
      assertEquals(Map.of(), shop.row(ITEMS, "key"));
    }
  }

  @Test
  void aTableThatGainsACollectionGoesBackToTheOldCluster() {
    straight.cql("CREATE TABLE posts (id text PRIMARY KEY, body text)");
    rig.start();
    desk.move("switch");
    try (Shop shop = rig.connect()) {
      shop.cql("INSERT INTO posts (id, body) VALUES ('a', 'text')");
      shop.cql("ALTER TABLE posts ADD tags set<text>");
      rig.assertEqual();
      straight.cql("INSERT INTO posts (id, body) VALUES ('b', 'text')");
      assertEquals(2, shop.cql("SELECT * FROM posts").rows().size());
    }
  }

  @Test
  void whatTheOldClusterGainedSinceTheLastComparisonIsNotLeftBehind() {
    rig.start();
    desk.awaitSafe();
    rig.server.close();
    straight.put("meanwhile", "name", "value");
    rig.start();
    desk.awaitSafe();
    assertFalse(MirrorRig.cellsOf(rig.server.database()).get("Shop.Items").isEmpty());

    straight.client.call(new ModernCall.SystemAddColumnFamily(Shop.family("Late")));
    desk.run("switch", "--no-compare");
    assertTrue(MirrorRig.cellsOf(rig.server.database()).containsKey("Shop.Late"));
  }

  @Test
  void aChangeOfUsersThatOurSideRefusesFailsAfterTheSwitch() {
    rig.start();
    desk.move("switch");
    rig.cable.cut();
    try (Shop shop = rig.connect()) {
      assertEquals(
          Fault.INVALID_REQUEST,
          assertThrows(ThriftException.class, () -> shop.cql("DROP USER nobody")).fault());
    }
  }
}
