package org.thriftstore.legacy.merge;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;

/** A source whose rows and pieces are given in the order in which it holds them. */
record ListedRows(List<RowPieces> rows) implements PieceSource {
  static final Path FILE = Path.of("listed-Data.db");

  @Override
  public PieceStream open(LongConsumer bytesRead) {
    Iterator<RowPieces> remaining = rows.iterator();
    return new PieceStream() {
      private Iterator<Piece> pieces = Collections.emptyIterator();

      @Override
      public RowHead nextRow() {
        if (!remaining.hasNext()) {
          return null;
        }
        RowPieces row = remaining.next();
        bytesRead.accept(1);
        pieces = row.pieces().iterator();
        return row.head();
      }

      @Override
      public Piece nextPiece() {
        return pieces.hasNext() ? pieces.next() : null;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Path file() {
    return FILE;
  }

  @Override
  public long sizeBytes() {
    return rows.size();
  }

  @Override
  public long bufferBytes() {
    return 0;
  }
}
