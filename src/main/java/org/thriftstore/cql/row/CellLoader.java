package org.thriftstore.cql.row;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.store.Cursor;

/**
 * Pays for the cells that one request holds while it puts rows together. Rows come and go, so it
 * pays only for the most that it holds at once.
 */
public final class CellLoader {
  /** About what a cell costs in memory, beyond its bytes. */
  private static final int CELL_OVERHEAD_BYTES = 96;

  private final RequestMemory memory;
  private final IntConsumer makeRoom = this::cover;
  private long heldBytes;
  private long paidBytes;

  public CellLoader(RequestMemory memory) {
    this.memory = memory;
  }

  /** Takes every cell, and closes the cursor. What was loaded before is no longer held. */
  public List<Cell> loadAll(Cursor<Cell> cursor) {
    holdOnly(0);
    try (cursor) {
      List<Cell> cells = new ArrayList<>();
      for (Cell cell; (cell = next(cursor)) != null; ) {
        cells.add(cell);
      }
      return cells;
    }
  }

  @Nullable Cell next(Cursor<Cell> cursor) {
    Cell cell = cursor.next(makeRoom);
    if (cell != null) {
      heldBytes += sizeOf(cell);
      cover(0);
    }
    return cell;
  }

  void holdOnly(long bytes) {
    heldBytes = bytes;
  }

  static long sizeOf(Cell cell) {
    return (long) CELL_OVERHEAD_BYTES + cell.name().length() + cell.value().length();
  }

  private void cover(int comingBytes) {
    long wanted = heldBytes + comingBytes;
    if (wanted > paidBytes) {
      memory.take(wanted - paidBytes);
      paidBytes = wanted;
    }
  }
}
