package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.thriftstore.cli.Invocation;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.store.mapdb.Eventually;

/** Runs the mirror command on a directory, as its operator does. */
record MirrorDesk(Path directory) {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  Invocation run(String... words) {
    return Invocation.of(
        Stream.of(List.of("mirror"), List.of(words), List.of("--data-dir", directory.toString()))
            .flatMap(List::stream)
            .toArray());
  }

  MirrorReport report() {
    // The socket opens a moment after the Thrift port.
    awaitUntil(
        "the socket is open",
        () -> {
          try (ControlClient server = ControlClient.connectIfRunning(directory)) {
            return server != null;
          }
        });
    try (ControlClient server = ControlClient.connect(directory)) {
      return server.ask(MirrorReport.class, Mirror.STATUS, List.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  MirrorReport await(Predicate<MirrorReport> condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    MirrorReport report = report();
    for (; !condition.test(report); report = report()) {
      assertTrue(System.nanoTime() < deadline, report.toString());
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
    return report;
  }

  static void awaitUntil(String what, Callable<Boolean> condition) {
    assertDoesNotThrow(() -> Eventually.holds(what, condition));
  }

  void awaitSafe() {
    await(it -> it.figures().isSafe());
  }

  /** A busy machine can make a change of stage run out of time, which is then tried again. */
  void move(String action) {
    Invocation result;
    int attempts = 0;
    do {
      awaitSafe();
      result = run(action);
    } while (result.status() != 0 && !result.err().contains("differ") && ++attempts < 10);
    assertEquals(0, result.status(), result.toString());
  }

  void assertRefused(String action, String cause) {
    Invocation result = run(action.split(" ", -1));
    assertEquals(1, result.status(), result.toString());
    assertTrue(result.err().contains(cause), result.err());
  }
}
