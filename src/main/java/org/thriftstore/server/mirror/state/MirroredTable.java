package org.thriftstore.server.mirror.state;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;

/**
 * How far one table has come. A pass over it lists the rows of the side that leads, and then those
 * of the side that follows.
 *
 * @param oldLeads whether the old cluster answers for it, and so is its truth
 * @param afterKey in hex, the last key that this half of the pass has dealt with
 * @param hasDiffered whether this pass has found a difference
 */
public record MirroredTable(
    Phase phase, boolean oldLeads, boolean listsFollower, String afterKey, boolean hasDiffered) {

  /** What is known of the two sides, apart from the rows in doubt. */
  public enum Phase {
    /** Any row may differ, which is no surprise. */
    COPYING,
    /** They should be equal, but no whole pass has shown it. */
    COMPARING,
    /** The last pass found nothing. */
    EQUAL
  }

  public static MirroredTable adopted() {
    return new MirroredTable(Phase.COPYING, true, false, "", false);
  }

  /** At the start of a pass. */
  public MirroredTable starting(Phase next) {
    return new MirroredTable(next, oldLeads, false, "", false);
  }

  /** Without what earlier comparisons have shown. */
  public MirroredTable unproven() {
    return phase == Phase.COPYING ? this : starting(Phase.COMPARING);
  }

  public MirroredTable ledByOld(boolean leads) {
    return leads == oldLeads ? this : new MirroredTable(phase, leads, false, "", false);
  }

  public MirroredTable after(Bytes key) {
    return new MirroredTable(phase, oldLeads, listsFollower, key.toHex(), hasDiffered);
  }

  public MirroredTable differed() {
    return phase == Phase.COPYING
        ? this
        : new MirroredTable(Phase.COMPARING, oldLeads, listsFollower, afterKey, true);
  }

  /** When one side's rows have all been listed. */
  public MirroredTable atEndOfList() {
    if (!listsFollower) {
      return new MirroredTable(phase, oldLeads, true, "", hasDiffered);
    }
    return starting(phase == Phase.COPYING || hasDiffered ? Phase.COMPARING : Phase.EQUAL);
  }

  /** Whether the backfill has passed that row. */
  public boolean hasCopied(RowId row, Partitioner partitioner) {
    return phase != Phase.COPYING
        || (!row.isWhole()
            && !listsFollower
            && partitioner
                    .tokenOf(row.key())
                    .compareTo(partitioner.tokenOf(Bytes.fromHex(afterKey)))
                < 0);
  }
}
