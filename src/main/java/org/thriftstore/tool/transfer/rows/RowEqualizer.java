package org.thriftstore.tool.transfer.rows;

import com.google.common.collect.Maps;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.transfer.PlacedCell;

/**
 * Makes rows on the target equal to those on the source, and reads them again to see that they are.
 * It writes only what differs, so a second run changes nothing.
 *
 * <p>A cell keeps its timestamp, and a surplus one is deleted at its own, so that a later write
 * wins whenever it arrives. A counter is moved by the difference: let nothing else add to the
 * target's row meanwhile.
 */
public final class RowEqualizer {
  /** One to repair, one to see what is left, and one to see whether that stays as it is. */
  private static final int ROUNDS = 3;

  /**
   * The keys of the rows that were not equal. The two last sets are parts of the first.
   *
   * @param blocked still unequal, because the target holds a newer write or deletion, or something
   *     that it was to keep
   * @param unsettled changing while they were compared
   */
  public record Outcome(Set<Bytes> differed, Set<Bytes> blocked, Set<Bytes> unsettled) {}

  private final TableRows target;
  private final RowComparison comparison;

  public RowEqualizer(TableRows source, TableRows target, Clock clock) {
    this.target = target;
    this.comparison = new RowComparison(source, target, clock);
  }

  /**
   * Writes what the target lacks, deletes what the source lacks, and sets the counters.
   *
   * @param keys distinct
   * @param sourceCells is given each cell of the source once
   */
  public Outcome makeEqual(List<Bytes> keys, Consumer<PlacedCell> sourceCells) {
    return run(keys, sourceCells, false);
  }

  /** Like {@link #makeEqual}, but deletes nothing and changes no counter that the target has. */
  public Outcome addMissing(List<Bytes> keys, Consumer<PlacedCell> sourceCells) {
    return run(keys, sourceCells, true);
  }

  private Outcome run(List<Bytes> keys, Consumer<PlacedCell> sourceCells, boolean keepsSurplus) {
    Set<Bytes> blocked = new HashSet<>();
    Map<Bytes, Long> unequal = repair(keys, sourceCells, keepsSurplus, blocked);
    Set<Bytes> differed = new HashSet<>(unequal.keySet());
    unequal.keySet().removeAll(blocked);
    for (int round = 2; round <= ROUNDS && !unequal.isEmpty(); round++) {
      Map<Bytes, Long> before = unequal;
      unequal = repair(List.copyOf(before.keySet()), cell -> {}, keepsSurplus, blocked);
      blocked.addAll(Maps.difference(before, unequal).entriesInCommon().keySet());
      unequal.keySet().removeAll(blocked);
    }
    return new Outcome(differed, blocked, unequal.keySet());
  }

  /** Returns a fingerprint of what differed in each row that was not equal. */
  private Map<Bytes, Long> repair(
      List<Bytes> keys,
      Consumer<PlacedCell> sourceCells,
      boolean keepsSurplus,
      Set<Bytes> blocked) {
    Table table = target.table();
    Map<Bytes, Long> unequal = new HashMap<>();
    MutationBatcher changes = new MutationBatcher(table, target::write);
    comparison.compare(
        keys,
        sourceCells,
        found -> {
          Bytes key = found.key();
          boolean isKept =
              keepsSurplus
                  && found.target() != null
                  && (found.source() == null || table.isCounter());
          if (!isKept) {
            changes.add(key, repairOf(found));
          }
          if (!found.isFleeting()) {
            long fingerprint =
                31 * Fingerprint.of(table, key, found.source())
                    + Fingerprint.of(table, key, found.target());
            unequal.merge(key, fingerprint, Long::sum);
            if (isKept) {
              blocked.add(key);
            }
          }
        });
    changes.flush();
    return unequal;
  }

  private Change repairOf(Difference found) {
    Cell original = found.source();
    Cell copy = found.target();
    if (original == null) {
      return new Change.DeleteCell(found.cell().name(), found.cell().timestamp());
    }
    return copy != null && target.table().isCounter()
        ? new Change.Increment(copy.name(), original.value().longAt(0) - copy.value().longAt(0))
        : MutationBatcher.creating(target.table(), original);
  }
}
