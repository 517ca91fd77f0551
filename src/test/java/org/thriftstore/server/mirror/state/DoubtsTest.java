package org.thriftstore.server.mirror.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.StoreFiles;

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
    RowGuard.Pass pass = guard.enter(List.of(ROW), List.of("ks.t"));
    log.noteAhead(List.of(ROW));
    log.trim();
    Doubts recovered = new Doubts(ledger, Duration.ZERO);
    assertTrue(new DoubtLog(directory, guard, recovered).recover());
    assertEquals(List.of(ROW), recovered.due(10));
    pass.close();
    assertTrue(log.close());
  }

  @Test
  void aRushOfNotesIsRecoveredButForOneThatAKillCutShort() throws IOException {
    RowGuard guard = new RowGuard();
    DoubtLog log = new DoubtLog(directory, guard, doubts);
    log.trim();
    List<RowId> rows =
        IntStream.range(0, 20_000).mapToObj(i -> new RowId("ks.t", Bytes.ofInt(i))).toList();
    rows.forEach(row -> log.noteAhead(List.of(row)));
    assertEquals(rows, recovered());

    log.noteAhead(List.of(ROW));
    Path file = directory.resolve("thriftstore-mirror.doubts");
    int end = StoreFiles.usedLength(file);
    try (RandomAccessFile torn = new RandomAccessFile(file.toFile(), "rw")) {
      // As zeros, a key's length would name the whole table.
      torn.seek(end - 8L);
      torn.write(new byte[8]);
    }
    assertEquals(rows, recovered());
    assertEquals(MirroredTable.Phase.EQUAL, ledger.state().tables().get("ks.t").phase());
    assertTrue(log.close());
  }

  private List<RowId> recovered() {
    Doubts found = new Doubts(ledger, Duration.ZERO);
    new DoubtLog(directory, new RowGuard(), found).recover();
    return found.due(Integer.MAX_VALUE);
  }

  @Test
  void aWriteThatOutwaitsARepairGoesOnAloneAndSpoilsTheClaim() {
    RowGuard guard = new RowGuard();
    try (RowGuard.Claim claim = guard.claim(List.of(ROW));
        RowGuard.Pass other =
            guard.enter(List.of(new RowId("ks.t", Bytes.utf8("other"))), List.of("ks.t"));
        RowGuard.Pass same = guard.enter(List.of(ROW), List.of("ks.t"))) {
      assertTrue(other.mayFollow());
      assertFalse(same.mayFollow());
      assertFalse(claim.runIfHeld(() -> fail("It ran")));
    }
  }
}
