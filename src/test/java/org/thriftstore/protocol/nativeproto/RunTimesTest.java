package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;

class RunTimesTest {
  private static final Bytes ID = Bytes.ofLong(-1);

  private final RunTimes times = new RunTimes();

  @Test
  void aStatementIsExpectedToTakeTheBestOfItsLastThreeTimes() {
    assertEquals(RunTimes.UNKNOWN, times.expectedNanos(ID));
    times.add(ID, 10);
    times.add(ID, 900);
    times.add(ID, 700);
    assertEquals(10, times.expectedNanos(ID));
    times.add(ID, 800);
    assertEquals(700, times.expectedNanos(ID));
  }

  @Test
  void aClientWithEverNewIdsCannotFillTheMemory() {
    times.add(ID, 10);
    for (long id = 0; id < 1000; id++) {
      times.add(Bytes.ofLong(id), 10);
    }
    assertEquals(RunTimes.UNKNOWN, times.expectedNanos(ID));
  }
}
