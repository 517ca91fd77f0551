package org.thriftstore.legacy.encoding.rows;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;

/**
 * 3.x writes a row's single cells before its multi-cell columns, and we order them all by name. So
 * the former, which are no more than the table has columns, are held until their places come.
 */
final class Interleaver {
  private final DataType order;
  private final ArrayDeque<Piece> ready = new ArrayDeque<>();
  private final List<Atom.Written> held = new ArrayList<>();
  private int released;

  Interleaver(DataType order) {
    this.order = order;
  }

  void hold(Atom.Written cell) {
    held.add(cell);
  }

  /** Needed where names are not ordered as bytes. */
  void sortHeld() {
    held.sort(Comparator.comparing(Atom::name, order));
  }

  void add(Piece piece) {
    while (released < held.size() && isBefore(held.get(released).name(), piece)) {
      ready.add(held.get(released++));
    }
    ready.add(piece);
  }

  /** Nothing more will come before the held cells. */
  void release() {
    while (released < held.size()) {
      ready.add(held.get(released++));
    }
    held.clear();
    released = 0;
  }

  @Nullable Piece poll() {
    return ready.poll();
  }

  private boolean isBefore(Bytes name, Piece piece) {
    Bytes place =
        piece instanceof Piece.DeletedRange deleted
            ? deleted.range().start()
            : ((Atom) piece).name();
    int step = place.isEmpty() ? 0 : order.compare(name, place);
    return step != 0 ? step < 0 : piece instanceof Atom.Boundary boundary && boundary.after();
  }
}
