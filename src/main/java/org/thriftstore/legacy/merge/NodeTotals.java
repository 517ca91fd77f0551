package org.thriftstore.legacy.merge;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;

/** One node's merged rows, with its counters as it would send them to another replica. */
record NodeTotals(RowStream rows) implements RowStream {
  @Override
  public @Nullable RowHead nextRow() {
    return rows.nextRow();
  }

  @Override
  public @Nullable Atom nextAtom() {
    Atom atom = rows.nextAtom();
    return atom instanceof Atom.Counter it
        ? new Atom.Counter(
            it.name(), it.shards().asTotals(), it.timestamp(), it.lastDeleteTimestamp())
        : atom;
  }

  @Override
  public void close() {
    rows.close();
  }
}
