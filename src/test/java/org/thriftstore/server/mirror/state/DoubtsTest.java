package org.thriftstore.server.mirror.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;

class DoubtsTest {
  private static final RowId ROW = new RowId("ks.t", Bytes.utf8("key"));

  @TempDir Path directory;
  private Ledger ledger;
  private Doubts doubts;

  @BeforeEach
  void open() {
    MirroredTable equal = MirroredTable.adopted().starting(MirroredTable.Phase.EQUAL);
    ledger = new Ledger(directory, MirrorState.first("old", "").with("ks.t", equal));
    doubts = new Doubts(ledger, Duration.ofHours(1));
  }

  @Test
  void aRowThatIsDoubtedDuringItsRepairStaysInDoubt() {
    doubts.add(List.of(ROW));
    Doubts.Doubt taken = doubts.of(ROW);
    doubts.add(List.of(ROW));
    doubts.resolve(ROW, taken);
    assertEquals(List.of(ROW), doubts.due(10));
  }

  @Test
  void aWriteThatMayStillLandIsNotRepairedYet() {
    doubts.addUnsettled(List.of(ROW));
    doubts.add(List.of(ROW));
    assertEquals(List.of(), doubts.due(10));
  }

  @Test
  void pastTheBoundTheTableIsCopiedAgainInstead() {
    for (int i = 0; i < 100_000; i++) {
      doubts.add(List.of(new RowId("ks.t", Bytes.ofInt(i))));
    }
    assertTrue(doubts.count() < 50_000);
    assertEquals(MirroredTable.Phase.COPYING, Ledger.read(directory).tables().get("ks.t").phase());
  }

  @Test
  void aWriteUnderWayIsInDoubtAfterACrashEvenIfTheFileWasTrimmed() {
    RowGuard guard = new RowGuard();
    DoubtLog log = new DoubtLog(directory, guard, doubts);
    log.trim();
    RowId done = new RowId("ks.t", Bytes.utf8("done"));
    log.noteAhead(List.of(done));
    RowGuard.Pass pass = guard.enter(List.of(ROW));
    log.noteAhead(List.of(ROW));
    log.trim();
    Doubts recovered = new Doubts(ledger, Duration.ZERO);
    assertTrue(new DoubtLog(directory, guard, recovered).recover());
    assertEquals(List.of(ROW), recovered.due(10));
    pass.close();
    assertTrue(log.close());
  }

  @Test
  void aWriteThatOutwaitsARepairGoesOnAloneAndSpoilsTheClaim() {
    RowGuard guard = new RowGuard();
    try (RowGuard.Claim claim = guard.claim(List.of(ROW));
        RowGuard.Pass other = guard.enter(List.of(new RowId("ks.t", Bytes.utf8("other"))));
        RowGuard.Pass same = guard.enter(List.of(ROW))) {
      assertTrue(other.mayFollow());
      assertFalse(same.mayFollow());
      assertFalse(claim.runIfHeld(() -> fail("It ran")));
    }
  }
}
