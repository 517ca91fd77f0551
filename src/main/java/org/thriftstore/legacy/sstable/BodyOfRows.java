package org.thriftstore.legacy.sstable;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.cells.CellDecoder;
import org.thriftstore.legacy.encoding.rows.RowDecoder;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;

/** A partition of 3.x: a deletion as earlier releases wrote it, and then its CQL rows. */
record BodyOfRows(BoundedInput in, RowDecoder rows) implements SstableRows.RowBody {
  @Override
  public DeletionTime start() {
    return CellDecoder.readDeletion(in);
  }

  @Override
  public @Nullable Piece next() {
    return rows.next();
  }
}
