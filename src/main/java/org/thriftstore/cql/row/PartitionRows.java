package org.thriftstore.cql.row;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.store.Cursor;

/** Groups the cells of one partition into rows as they stream past. The caller owns the cursor. */
public final class PartitionRows {
  private final CellLayout layout;
  private final Bytes key;
  private final List<Bytes> keyParts;
  private final Cursor<Cell> cells;
  private final CellLoader loader;
  private final boolean reversed;
  private final RowCells statics;
  private final boolean readsStatics;
  private long lastRowBytes;
  private @Nullable Cell pending;
  private List<Bytes> pendingNameParts = List.of();

  /** Groups cells that are in memory already, and in comparator order. */
  public PartitionRows(CellLayout layout, Bytes key, List<Cell> cells) {
    this(layout, key, Cursor.of(cells), new CellLoader(RequestMemory.UNBOUNDED), false, null);
  }

  /**
   * Reads cells in either order. Forwards, the static ones come first.
   *
   * @param knownStatics if they were read beforehand, which a reversed read must do to show them
   */
  public PartitionRows(
      CellLayout layout,
      Bytes key,
      Cursor<Cell> cells,
      CellLoader loader,
      boolean reversed,
      @Nullable RowCells knownStatics) {
    this.layout = layout;
    this.key = key;
    this.keyParts = layout.splitKey(key);
    this.cells = cells;
    this.reversed = reversed;
    this.readsStatics = knownStatics == null;
    this.statics = knownStatics == null ? new RowCells(layout) : knownStatics;
    this.loader = loader;
    loader.holdOnly(statics.bytes());
    advance();
  }

  public RowCells statics() {
    return statics;
  }

  /** Whether another row follows. It costs no read. */
  public boolean hasNext() {
    return pending != null;
  }

  public @Nullable TableRow next() {
    Cell first = pending;
    if (first == null) {
      return null;
    }
    List<Bytes> clustering = layout.clusteringIn(pendingNameParts);
    // The caller may still hold the row before this one.
    loader.holdOnly(statics.bytes() + lastRowBytes + CellLoader.sizeOf(first));
    RowCells own = new RowCells(layout);
    for (Cell cell = first; cell != null; cell = continuesRow(clustering) ? pending : null) {
      own.add(layout.columnIn(pendingNameParts), cell);
      advance();
    }
    lastRowBytes = own.bytes();
    if (reversed) {
      own.reverseElements();
    }
    return new TableRow(key, keyParts, clustering, first.name(), statics, own);
  }

  /** The partition key and the static values, with null in every other column. */
  public TableRow staticRow() {
    return new TableRow(key, keyParts, List.of(), Bytes.EMPTY, statics, new RowCells(layout));
  }

  private boolean continuesRow(List<Bytes> clustering) {
    return pending != null
        && !layout.view().isDense()
        && layout.isSameRow(clustering, layout.clusteringIn(pendingNameParts));
  }

  /** Moves to the next cell of a row, and keeps the static cells on the way. */
  private void advance() {
    for (Cell cell; (cell = loader.next(cells)) != null; ) {
      List<Bytes> nameParts = layout.split(cell.name());
      if (layout.isDropped(cell, nameParts)) {
        continue;
      }
      if (!layout.isStatic(cell.name())) {
        pending = cell;
        pendingNameParts = nameParts;
        return;
      }
      if (readsStatics) {
        statics.add(layout.columnIn(nameParts), cell);
      }
    }
    pending = null;
  }
}
