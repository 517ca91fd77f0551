package org.thriftstore.tool.transfer;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Change;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;

/** Decides what to add to a target's counters, so that a second run counts nothing twice. */
public final class CounterTotals {
  private final Surplus otherTotals;
  private final Set<String> unequal = new TreeSet<>();

  /** The choice is for a counter that has another total on the target. */
  public CounterTotals(Surplus otherTotals) {
    this.otherTotals = otherTotals;
  }

  /**
   * What takes a counter to the wanted total, unless it is to stay as it is.
   *
   * @param current null if the target lacks it
   */
  public Optional<Change.Increment> missingOf(
      Table table, Change.Increment wanted, @Nullable Long current) {
    if (current == null) {
      return Optional.of(wanted);
    }
    if (current != wanted.delta() && otherTotals == Surplus.REPORT) {
      unequal.add(table.qualifiedName());
    }
    return Optional.of(new Change.Increment(wanted.name(), wanted.delta() - current))
        .filter(missing -> missing.delta() != 0 && otherTotals == Surplus.REMOVE);
  }

  /**
   * Fails if some were left at other totals, and the operator has not said what to do.
   *
   * @param command such as "Import"
   */
  public void requireEqual(String command) {
    if (!unequal.isEmpty()) {
      throw new OperatorException(
          "%s: the target has counters with other totals, which were left as they are. %s again with --set-counters to set them, or with --merge to accept them"
              .formatted(String.join(", ", unequal), command));
    }
  }
}
