package org.thriftstore.tool.transfer;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/** A column or subcolumn, with where in its family it is. */
public record PlacedCell(Bytes key, @Nullable Bytes superName, Cell cell) {
  /** About what the objects around a cell's bytes take on the heap. */
  private static final int OVERHEAD_BYTES = 150;

  /** What tells a cell from the others of its family. */
  public record Place(Bytes key, @Nullable Bytes superName, Bytes name) {}

  public Place place() {
    return new Place(key, superName, cell.name());
  }

  /** The name by which a slice of its row finds it. */
  public Bytes outerName() {
    return superName == null ? cell.name() : superName;
  }

  /** Whether both are in one row, and in one super column if there are any. */
  public boolean hasParentOf(PlacedCell other) {
    return key.equals(other.key) && Objects.equals(superName, other.superName);
  }

  public PlacedCell with(Cell other) {
    return new PlacedCell(key, superName, other);
  }

  public long weightBytes() {
    return (long) OVERHEAD_BYTES
        + key.length()
        + (superName == null ? 0 : superName.length())
        + cell.name().length()
        + cell.value().length();
  }
}
