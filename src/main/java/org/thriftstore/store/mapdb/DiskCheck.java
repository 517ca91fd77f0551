package org.thriftstore.store.mapdb;

import java.io.IOException;
import org.thriftstore.store.mapdb.disk.DiskReserve;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.write.Journal;

/** The chore that keeps the ballast, and notices by itself when a disk fills up or is freed. */
final class DiskCheck implements Worker.Chore {
  /** A smaller store has no ballast, as deleting its data would free nothing to speak of. */
  private static final long BALLAST_FROM_BYTES = 1 << 20;

  private final DiskReserve reserve;
  private final Inventory inventory;
  private final Journal journal;
  private boolean wantsBallast;

  DiskCheck(DiskReserve reserve, Inventory inventory, Journal journal) {
    this.reserve = reserve;
    this.inventory = inventory;
    this.journal = journal;
  }

  @Override
  public void run() throws IOException {
    wantsBallast = wantsBallast || storedBytes() >= BALLAST_FROM_BYTES;
    if (wantsBallast) {
      reserve.keepBallast();
    }
    journal.probeDisk();
  }

  private long storedBytes() {
    return journal.loggedBytes()
        + inventory.trees().stream().mapToLong(tree -> tree.size().diskBytes()).sum();
  }
}
