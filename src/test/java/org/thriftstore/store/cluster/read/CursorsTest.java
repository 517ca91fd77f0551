package org.thriftstore.store.cluster.read;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.thriftstore.store.Cursor;

class CursorsTest {
  private final List<Integer> all = IntStream.range(0, 100).boxed().toList();
  private final AtomicInteger started = new AtomicInteger();
  private final Cursor<Integer> requests = Cursor.of(all).map(unused -> started.getAndIncrement());

  @Test
  void aWindowStartsAtOnceAndNeverPassesWhatIsExpected() {
    Cursor<Integer> results = Cursors.ahead(requests, 4, 10);
    assertEquals(4, started.get());
    assertEquals(all.subList(0, 10), results.take(10));
    assertEquals(10, started.get());
  }

  @Test
  void theExpectedNumberIsNoLimit() {
    assertEquals(all, Cursors.ahead(requests, 4, 10).toList());
  }
}
