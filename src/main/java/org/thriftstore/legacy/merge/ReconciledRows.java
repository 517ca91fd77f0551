package org.thriftstore.legacy.merge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Token;

/** Several ordered streams as one, with one version of each cell. Every deletion is kept. */
final class ReconciledRows implements RowStream {
  private static final class Cursor {
    final RowStream rows;
    RowHead head = new RowHead(Token.MINIMUM, Bytes.EMPTY, DeletionTime.NONE);
    Atom atom = new Atom.Boundary(Bytes.EMPTY, false, DeletionTime.NONE);
    DeletionTime inForce = DeletionTime.NONE;

    Cursor(RowStream rows) {
      this.rows = rows;
    }
  }

  private final List<RowStream> streams;
  private final AtomOrder order;
  private final Reconciler reconciler;
  private final PriorityQueue<Cursor> byRow =
      new PriorityQueue<>(Comparator.comparing(it -> it.head, RowHead.RING_ORDER));
  private final PriorityQueue<Cursor> byAtom;
  private final List<Cursor> inRow = new ArrayList<>();
  private final List<Atom.Written> versions = new ArrayList<>();
  private DeletionTime rowDeletion = DeletionTime.NONE;
  private DeletionTime inForce = DeletionTime.NONE;

  ReconciledRows(List<RowStream> streams, AtomOrder order, Reconciler reconciler) {
    this.streams = streams;
    this.order = order;
    this.reconciler = reconciler;
    byAtom = new PriorityQueue<>(Comparator.comparing(it -> it.atom, order));
    streams.forEach(stream -> inRow.add(new Cursor(stream)));
  }

  @Override
  public @Nullable RowHead nextRow() {
    for (Cursor cursor : inRow) {
      RowHead head = cursor.rows.nextRow();
      if (head != null) {
        cursor.head = head;
        byRow.add(cursor);
      }
    }
    inRow.clear();
    byAtom.clear();
    if (byRow.isEmpty()) {
      return null;
    }
    RowHead first = byRow.element().head;
    rowDeletion = DeletionTime.NONE;
    inForce = DeletionTime.NONE;
    while (!byRow.isEmpty() && byRow.element().head.key().equals(first.key())) {
      Cursor cursor = byRow.remove();
      rowDeletion = rowDeletion.max(cursor.head.deletion());
      cursor.inForce = DeletionTime.NONE;
      inRow.add(cursor);
      advance(cursor);
    }
    return new RowHead(first.token(), first.key(), rowDeletion);
  }

  @Override
  public @Nullable Atom nextAtom() {
    while (!byAtom.isEmpty()) {
      Atom first = byAtom.element().atom;
      Atom merged = first instanceof Atom.Boundary boundary ? cross(boundary) : reconcile(first);
      if (merged != null) {
        return merged;
      }
    }
    return null;
  }

  private @Nullable Atom cross(Atom.Boundary place) {
    while (!byAtom.isEmpty() && order.compare(byAtom.element().atom, place) == 0) {
      Cursor cursor = byAtom.remove();
      cursor.inForce = ((Atom.Boundary) cursor.atom).deletion();
      advance(cursor);
    }
    DeletionTime before = inForce;
    inForce = DeletionTime.NONE;
    for (Cursor cursor : inRow) {
      inForce = inForce.max(cursor.inForce);
    }
    if (inForce.isNone() || rowDeletion.deletes(inForce.timestamp())) {
      inForce = DeletionTime.NONE;
    }
    return inForce.equals(before) ? null : new Atom.Boundary(place.name(), place.after(), inForce);
  }

  private @Nullable Atom reconcile(Atom place) {
    DeletionTime deletion = rowDeletion.max(inForce);
    versions.clear();
    boolean more;
    do {
      Cursor cursor = byAtom.remove();
      Atom.Written cell = (Atom.Written) cursor.atom;
      if (!reconciler.hidesBeforeMerging(deletion, cell)) {
        versions.add(cell);
      }
      // A stream has each name once, so only the others need be asked.
      more = !byAtom.isEmpty() && order.compare(byAtom.element().atom, place) == 0;
      advance(cursor);
    } while (more);
    return versions.size() > 1
        ? reconciler.winner(versions)
        : versions.isEmpty() ? null : versions.get(0);
  }

  private void advance(Cursor cursor) {
    Atom atom = cursor.rows.nextAtom();
    if (atom != null) {
      cursor.atom = atom;
      byAtom.add(cursor);
    }
  }

  @Override
  public void close() {
    streams.forEach(RowStream::close);
  }
}
