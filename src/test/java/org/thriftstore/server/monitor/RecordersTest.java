package org.thriftstore.server.monitor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.net.InetAddresses;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;
import org.thriftstore.protocol.net.Peer;

class RecordersTest {
  private static final InetSocketAddress ADDRESS =
      new InetSocketAddress(InetAddresses.forString("192.0.2.1"), 5000);
  private static final Peer PEER = new Peer(ADDRESS, ADDRESS);

  private final Queue<SubstituteLoggingEvent> logged = new ArrayDeque<>();

  @Test
  void manyAddressesPushOutTheIdleButNotTheActive() {
    ClientUsage usage = new ClientUsage(Clock.systemUTC());
    int addresses = 10 * ClientUsage.MAX_ENTRIES;
    for (int i = 0; i < addresses; i++) {
      usage.record(InetAddresses.fromInteger(i), Api.MODERN, "get");
      usage.record(ADDRESS.getAddress(), Api.CLASSIC, "insert");
    }
    List<Traffic.Client> clients = usage.list();
    assertTrue(clients.size() <= ClientUsage.MAX_ENTRIES);
    assertEquals(addresses + 1, clients.size() + usage.forgottenCount());
    assertEquals(addresses, clients.get(0).calls().get("insert"));
  }

  @Test
  void eachSecondHasItsOwnCountsAndPercentiles() {
    RecentCalls recent = new RecentCalls();
    for (int micros = 1; micros <= 100; micros++) {
      recent.record(micros * 1000L, micros <= 3);
    }
    recent.endSecond();
    recent.endSecond();
    assertEquals(
        List.of(new Traffic.Second(100, 3, 50, 99), new Traffic.Second(0, 0, 0, 0)), recent.list());
    for (int i = 0; i < RecentCalls.SECONDS_KEPT; i++) {
      recent.endSecond();
    }
    assertEquals(RecentCalls.SECONDS_KEPT, recent.list().size());
  }

  @Test
  void onlySlowCallsAreLoggedAndAFloodOfThemIsThinned() {
    CallRecorder log = slowCallLog(Duration.ofMillis(100));
    log.record(PEER, Api.MODERN, "get", 99_000_000, null);
    for (int i = 0; i < 10_000; i++) {
      log.record(PEER, Api.CLASSIC, "get_slice", 250_000_000, null);
    }
    assertEquals(
        "Slow call: get_slice (classic) from 192.0.2.1:5000 took 250 ms",
        logged.element().getMessage());
    assertTrue(logged.size() < 1000);
  }

  @Test
  void aThresholdOfZeroLogsNothing() {
    slowCallLog(Duration.ZERO).record(PEER, Api.MODERN, "get", 60_000_000_000L, null);
    assertTrue(logged.isEmpty());
  }

  private CallRecorder slowCallLog(Duration threshold) {
    return new SlowCallLog(
        threshold,
        new EventRecordingLogger(new SubstituteLogger("test", logged, false), logged),
        CallRecorder.NONE);
  }
}
