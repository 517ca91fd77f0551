package org.thriftstore.legacy.merge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;

/** One table's changes in memory, which it gives back in order. */
final class RowBuffer {
  /** About what a piece or a row takes in the heap, beyond its bytes. */
  private static final long OVERHEAD_BYTES = 200;

  private final AtomOrder order;
  private final Reconciler reconciler;
  private final List<RowPieces> updates = new ArrayList<>();

  RowBuffer(OldTable table) {
    order = new AtomOrder(table.table().comparator());
    reconciler = new Reconciler(table.release(), Long.MIN_VALUE);
  }

  static long heapBytes(RowPieces update) {
    long bytes = OVERHEAD_BYTES + 2L * update.head().key().length();
    for (Piece piece : update.pieces()) {
      bytes += heapBytes(piece);
    }
    return bytes;
  }

  static long heapBytes(Piece piece) {
    if (piece instanceof Piece.DeletedRange it) {
      return OVERHEAD_BYTES + it.range().start().length() + it.range().end().length();
    }
    long content =
        piece instanceof Atom.Value value
            ? value.value().length()
            : piece instanceof Atom.Counter counter ? 128L * counter.shards().parts().size() : 0;
    return OVERHEAD_BYTES + ((Atom) piece).name().length() + content;
  }

  /** Its range deletions must not be boundaries. */
  void add(RowPieces update) {
    updates.add(update);
  }

  boolean isEmpty() {
    return updates.isEmpty();
  }

  /** Writes everything out, and forgets it. */
  Run spill(Path scratch) {
    updates.sort(Comparator.comparing(RowPieces::head, RowHead.RING_ORDER));
    Run run = RunWriter.write(new OrderedRows(new Sorted(), order), scratch);
    updates.clear();
    return run;
  }

  private final class Sorted implements PieceStream {
    private final List<Piece> row = new ArrayList<>();
    private final List<Atom.Written> versions = new ArrayList<>();
    private int nextUpdate;
    private int nextPiece;

    @Override
    public @Nullable RowHead nextRow() {
      if (nextUpdate == updates.size()) {
        return null;
      }
      RowHead head = updates.get(nextUpdate).head();
      DeletionTime deletion = DeletionTime.NONE;
      row.clear();
      nextPiece = 0;
      while (nextUpdate < updates.size()
          && updates.get(nextUpdate).head().key().equals(head.key())) {
        RowPieces update = updates.get(nextUpdate++);
        deletion = deletion.max(update.head().deletion());
        row.addAll(update.pieces());
      }
      row.sort(Comparator.comparing(OpenRanges::placeOf, order));
      return new RowHead(head.token(), head.key(), deletion);
    }

    @Override
    public @Nullable Piece nextPiece() {
      if (nextPiece == row.size()) {
        return null;
      }
      if (!(row.get(nextPiece) instanceof Atom.Written first)) {
        return row.get(nextPiece++);
      }
      versions.clear();
      while (nextPiece < row.size()
          && row.get(nextPiece) instanceof Atom.Written it
          && order.compare(it, first) == 0) {
        versions.add(it);
        nextPiece++;
      }
      return reconciler.winner(versions);
    }

    @Override
    public void close() {}
  }
}
