package org.thriftstore.store;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Slice;
import org.thriftstore.model.types.DataType;

/**
 * Holds when the live cells in a slice of a row are exactly the expected ones. With {@link
 * Slice#ALL} and no values it says that the row is absent. Any other test can be built on it: read,
 * decide, and write on the condition that what was read still stands.
 *
 * @param values the expected value for each cell name
 */
public record Condition(Slice slice, Map<Bytes, Bytes> values) {
  /**
   * What a conditional write did.
   *
   * @param current if it was not applied, the first {@link #cellsToRead} cells of the slice
   */
  public record Outcome(boolean applied, List<Cell> current) {}

  /** How many cells of the slice decide the matter. */
  public int cellsToRead() {
    return values.size() + 1;
  }

  /** Tests the first {@link #cellsToRead} cells of the slice. */
  public boolean holdsFor(List<Cell> cells, DataType comparator) {
    Map<Bytes, Bytes> expected = new TreeMap<>(comparator);
    expected.putAll(values);
    return cells.size() == expected.size()
        && cells.stream().allMatch(cell -> cell.value().equals(expected.get(cell.name())));
  }
}
