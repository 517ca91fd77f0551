package org.thriftstore.legacy.merge;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;

/** Merged rows without what is hidden, the deletions past their grace, and rows left empty. */
final class PurgedRows implements RowStream {
  private final RowStream rows;
  private final Reconciler reconciler;
  private final long purgeBeforeSeconds;
  private DeletionTime rowDeletion = DeletionTime.NONE;
  private DeletionTime inForce = DeletionTime.NONE;
  private DeletionTime keptInForce = DeletionTime.NONE;
  private @Nullable Atom first;

  PurgedRows(RowStream rows, Reconciler reconciler, long purgeBeforeSeconds) {
    this.rows = rows;
    this.reconciler = reconciler;
    this.purgeBeforeSeconds = purgeBeforeSeconds;
  }

  @Override
  public @Nullable RowHead nextRow() {
    for (RowHead head = rows.nextRow(); head != null; head = rows.nextRow()) {
      rowDeletion = head.deletion();
      inForce = DeletionTime.NONE;
      keptInForce = DeletionTime.NONE;
      first = nextKept();
      if (first != null || !kept(rowDeletion).isNone()) {
        return new RowHead(head.token(), head.key(), kept(rowDeletion));
      }
    }
    return null;
  }

  @Override
  public @Nullable Atom nextAtom() {
    Atom atom = first;
    first = null;
    return atom != null ? atom : nextKept();
  }

  private @Nullable Atom nextKept() {
    for (Atom atom = rows.nextAtom(); atom != null; atom = rows.nextAtom()) {
      if (atom instanceof Atom.Boundary boundary) {
        inForce = boundary.deletion();
        if (!kept(inForce).equals(keptInForce)) {
          keptInForce = kept(inForce);
          return new Atom.Boundary(boundary.name(), boundary.after(), keptInForce);
        }
        continue;
      }
      Atom.Written cell = reconciler.expire((Atom.Written) atom);
      boolean purged =
          cell instanceof Atom.Tombstone it && it.deletedAtSeconds() < purgeBeforeSeconds;
      if (!purged && !reconciler.hides(rowDeletion.max(inForce), cell)) {
        return cell;
      }
    }
    return null;
  }

  private DeletionTime kept(DeletionTime deletion) {
    return deletion.isNone() || deletion.deletedAtSeconds() < purgeBeforeSeconds
        ? DeletionTime.NONE
        : deletion;
  }

  @Override
  public void close() {
    rows.close();
  }
}
