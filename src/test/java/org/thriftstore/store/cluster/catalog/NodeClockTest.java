package org.thriftstore.store.cluster.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class NodeClockTest {
  private static final long NODE_TIME = 1_000_000_000_000L;

  private final AtomicLong ticker = new AtomicLong(-5);
  private final NodeClock clock = new NodeClock(ticker::get);

  @Test
  void theGatewaysTimeIsUsedOnlyWhereItCanBeTheNodes() {
    nodeTells(NODE_TIME);
    assertEquals(NODE_TIME, clock.reached());
    assertEquals(NODE_TIME + 300, clock.stamp(NODE_TIME + 300));
    assertEquals(NODE_TIME + 1400, clock.stamp(NODE_TIME - 60_000_000));
    ticker.addAndGet(100);
    assertEquals(NODE_TIME + 1500, clock.stamp(NODE_TIME + 60_000_000));
  }

  @Test
  void stampsGoOnRisingWhenAnotherNodeIsBehind() {
    nodeTells(NODE_TIME);
    long first = clock.stamp(NODE_TIME);
    nodeTells(NODE_TIME - 5_000_000);
    assertEquals(first + 1, clock.stamp(NODE_TIME - 5_000_000));
  }

  /** The answer takes 400 microseconds. */
  private void nodeTells(long time) {
    clock.observe(() -> ticker.addAndGet(400), ticks -> time);
  }
}
