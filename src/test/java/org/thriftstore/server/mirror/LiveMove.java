package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.server.ChildServer;

/** A whole move under writers that never pause, with the mirror in a JVM of its own. */
final class LiveMove {
  private static final int OLD_ROWS = 300;

  /** Takes the old cluster away, runs something meanwhile, and brings it back. */
  interface Outage {
    void around(Runnable meanwhile) throws IOException;
  }

  private final List<ModelledWriter> writers = new ArrayList<>();

  private LiveMove() {}

  /**
   * Runs it, and checks both sides against what the writers were told.
   *
   * @param via the address that the mirror has for the old server
   * @param failsWhileSwitched whether the outage comes after the switch, or before
   */
  static void run(
      Path directory,
      InetSocketAddress old,
      HostAndPort via,
      Outage outage,
      boolean failsWhileSwitched,
      String... flags)
      throws IOException {
    Shop.define(old);
    try (Shop shop = new Shop(old)) {
      for (int i = 0; i < OLD_ROWS; i++) {
        shop.put(
            Shop.ITEMS,
            "old" + i,
            Shop.column("name", "v" + i, Shop.now(), i % 9 == 0 ? 3600 : null));
      }
      shop.add("old", "total", 42);
    }
    List<String> all = new ArrayList<>(List.of("--mirror=" + via, "--mirror-settle=1"));
    all.addAll(List.of(flags));
    LiveMove move = new LiveMove();
    try (ChildServer mirror =
        ChildServer.start(directory, "<Storage/>", all.toArray(String[]::new))) {
      try {
        move.goThroughStages(mirror, old, outage, failsWhileSwitched);
      } catch (AssertionError e) {
        throw new AssertionError(e.getMessage() + "\n" + mirror.log(), e);
      } finally {
        move.writers.forEach(ModelledWriter::end);
      }
    }
  }

  private void goThroughStages(
      ChildServer mirror, InetSocketAddress old, Outage outage, boolean failsWhileSwitched)
      throws IOException {
    MirrorDesk desk = new MirrorDesk(mirror.dataDirectory());
    for (int number = 0; number < 2; number++) {
      writers.add(new ModelledWriter(mirror.address(), number));
      writers.get(number).start();
    }
    awaitWrites();
    if (!failsWhileSwitched) {
      crash(mirror, desk, "following");
      outage.around(() -> {});
      awaitWrites();
    }
    desk.move("switch");
    awaitWrites();
    if (failsWhileSwitched) {
      outage.around(
          () -> {
            awaitWrites();
            desk.assertRefused("back", "may lack writes");
          });
      awaitWrites();
      crash(mirror, desk, "switched");
    }
    desk.move("back");
    awaitWrites();
    desk.move("switch");
    awaitWrites();
    List<Integer> before = counts();
    desk.move("finish");
    List<Integer> after = counts();
    awaitWrites();
    writers.forEach(ModelledWriter::end);
    for (int i = 0; i < writers.size(); i++) {
      ModelledWriter writer = writers.get(i);
      writer.assertHeldBy(mirror.address(), writer.writes(), writer.writes());
      writer.assertHeldBy(old, before.get(i), after.get(i) + 1);
    }
    try (Shop shop = new Shop(mirror.address())) {
      for (int i = 0; i < OLD_ROWS; i++) {
        assertEquals(
            Map.of("name", "v" + i + (i % 9 == 0 ? "~" : "")), shop.row(Shop.ITEMS, "old" + i));
      }
      assertEquals(Map.of("total", "42"), shop.row(Shop.COUNTS, "old"));
    }
    assertFalse(mirror.log().contains("The two sides differ"), "A race was taken for a difference");
  }

  private void crash(ChildServer mirror, MirrorDesk desk, String stage) throws IOException {
    mirror.kill();
    mirror.start();
    awaitWrites();
    assertEquals(stage, desk.report().figures().stage());
  }

  private List<Integer> counts() {
    return writers.stream().map(ModelledWriter::writes).toList();
  }

  private void awaitWrites() {
    for (ModelledWriter writer : writers) {
      int wanted = writer.writes() + 150;
      MirrorDesk.awaitUntil("more writes", () -> writer.writes() >= wanted);
    }
  }
}
