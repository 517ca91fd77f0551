package org.thriftstore.tool.transfer;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/** A cell with the key of its row. */
public record PlacedCell(Bytes key, Cell cell) {
  /** About what the objects around a cell's bytes take on the heap. */
  private static final int OVERHEAD_BYTES = 150;

  /** What tells a cell from the others of its table. */
  public record Place(Bytes key, Bytes name) {
    /** Before every cell. */
    public static final Place START = new Place(Bytes.EMPTY, Bytes.EMPTY);
  }

  public Place place() {
    return new Place(key, cell.name());
  }

  public long weightBytes() {
    return key.length() + weightBytes(cell);
  }

  public static long weightBytes(Cell cell) {
    return (long) OVERHEAD_BYTES + cell.name().length() + cell.value().length();
  }
}
