package org.thriftstore.legacy.merge;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;

/** A source without the cells of dropped columns, and perhaps with its names checked. */
final class AdmittedPieces implements PieceStream {
  private final PieceStream pieces;
  private final Admission admission;
  private final @Nullable Path checkedFile;

  /** Names are checked if there is a file to blame for them. */
  AdmittedPieces(PieceStream pieces, Admission admission, @Nullable Path checkedFile) {
    this.pieces = pieces;
    this.admission = admission;
    this.checkedFile = checkedFile;
  }

  @Override
  public @Nullable RowHead nextRow() {
    return pieces.nextRow();
  }

  @Override
  public @Nullable Piece nextPiece() {
    Piece piece = pieces.nextPiece();
    while (piece != null && admission.isDropped(piece)) {
      piece = pieces.nextPiece();
    }
    if (piece != null && checkedFile != null) {
      admission.check(piece, checkedFile);
    }
    return piece;
  }

  @Override
  public void close() {
    pieces.close();
  }
}
