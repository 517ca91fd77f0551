package org.thriftstore.legacy.stream;

import org.jspecify.annotations.Nullable;

/** Rows as a file holds them, which need not be our order. Otherwise like {@link RowStream}. */
public interface PieceStream extends AutoCloseable {
  /** Null after the last. The row before must have been read to its end. */
  @Nullable RowHead nextRow();

  /** Null at the end of the row. */
  @Nullable Piece nextPiece();

  @Override
  void close();
}
