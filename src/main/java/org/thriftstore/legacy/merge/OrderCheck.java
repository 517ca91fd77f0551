package org.thriftstore.legacy.merge;

import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;

/**
 * Tells whether a source can be streamed as it is. Old partitioners and comparators order a few
 * keys and names otherwise than ours, and some releases wrote rows out of order.
 */
final class OrderCheck {
  private OrderCheck() {}

  /** Reads to the end, or to the first thing out of order. */
  static boolean isOrdered(PieceStream pieces, AtomOrder order) {
    RowHead last = null;
    for (RowHead head = pieces.nextRow(); head != null; head = pieces.nextRow()) {
      if ((last != null && RowHead.RING_ORDER.compare(last, head) >= 0)
          || !isRowOrdered(pieces, order)) {
        return false;
      }
      last = head;
    }
    return true;
  }

  private static boolean isRowOrdered(PieceStream pieces, AtomOrder order) {
    Atom last = null;
    Set<Piece> open = new HashSet<>();
    PriorityQueue<Piece.DeletedRange> byEnd =
        new PriorityQueue<>(Comparator.comparing(OpenRanges::endOf, order));
    for (Piece piece = pieces.nextPiece(); piece != null; piece = pieces.nextPiece()) {
      Atom place = OpenRanges.placeOf(piece);
      int step = last == null ? 1 : order.compare(place, last);
      // From 1.2 to 2.2, each 64 KB of a row repeats the range deletions that are still open.
      if (step < 0 && open.contains(piece)) {
        continue;
      }
      if (step < 0 || (step == 0 && place instanceof Atom.Written)) {
        return false;
      }
      last = place;
      if (piece instanceof Piece.DeletedRange range && open.add(range)) {
        byEnd.add(range);
      }
      while (!byEnd.isEmpty() && order.compare(OpenRanges.endOf(byEnd.element()), last) <= 0) {
        open.remove(byEnd.remove());
      }
    }
    return true;
  }
}
