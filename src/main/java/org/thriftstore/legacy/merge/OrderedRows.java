package org.thriftstore.legacy.merge;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;

/**
 * A source that is already in our order, with its range deletions as boundaries. Several boundaries
 * may share a place, and then the last counts.
 */
final class OrderedRows implements RowStream {
  private final PieceStream pieces;
  private final AtomOrder order;
  private final OpenRanges ranges;
  private @Nullable Piece waiting;
  private boolean rowEnded = true;

  OrderedRows(PieceStream pieces, AtomOrder order) {
    this.pieces = pieces;
    this.order = order;
    this.ranges = new OpenRanges(order);
  }

  @Override
  public @Nullable RowHead nextRow() {
    while (nextAtom() != null) {}
    RowHead head = pieces.nextRow();
    rowEnded = head == null;
    return head;
  }

  @Override
  public @Nullable Atom nextAtom() {
    while (true) {
      if (waiting == null && !rowEnded) {
        waiting = pieces.nextPiece();
        rowEnded = waiting == null;
      }
      Piece piece = waiting;
      Atom place = piece == null ? null : OpenRanges.placeOf(piece);
      Atom closed = ranges.closeBy(place);
      if (closed != null || place == null) {
        return closed;
      }
      waiting = null;
      if (!(piece instanceof Piece.DeletedRange range)) {
        return place instanceof Atom.Boundary boundary ? ranges.cross(boundary) : place;
      }
      if (order.compare(place, OpenRanges.endOf(range)) < 0) {
        DeletionTime before = ranges.inForce();
        ranges.open(range);
        if (!ranges.inForce().equals(before)) {
          return place;
        }
      }
    }
  }

  @Override
  public void close() {
    pieces.close();
  }
}
