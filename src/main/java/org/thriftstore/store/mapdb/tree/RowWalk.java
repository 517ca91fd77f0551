package org.thriftstore.store.mapdb.tree;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRows;

/**
 * A tree's rows in key order, for a reader that may take any time. A flush or a compaction takes
 * its place in the memtables away, even while it stands still. It then renews its lease at the next
 * row.
 */
public final class RowWalk implements AutoCloseable {
  private final Tree tree;
  private final KeySpan span;
  private @Nullable Lease lease;
  private @Nullable Bytes lastRowKey;

  /** The only reference to the memtables. */
  private volatile @Nullable MergedRows rows;

  RowWalk(Tree tree, KeySpan span) {
    this.tree = tree;
    this.span = span;
  }

  /** The next row, which can be read until the next call. A dropped tree has no more. */
  public MergedRows.@Nullable KeyedParts next() {
    MergedRows current = rows;
    MergedRows.KeyedParts row = (current == null ? renew() : current).next();
    if (row != null) {
      lastRowKey = row.rowKey();
    }
    return row;
  }

  private MergedRows renew() {
    endLease();
    Lease renewed = tree.lease();
    lease = renewed;
    KeySpan left =
        lastRowKey == null ? span : new KeySpan(EntryKeys.successor(lastRowKey), span.to());
    MergedRows merged = new MergedRows(renewed.sources(), left);
    rows = merged;
    if (!tree.isAt(renewed.version())) {
      revoke();
    }
    renewed.letMemtablesGo();
    return merged;
  }

  void revoke() {
    rows = null;
  }

  private void endLease() {
    if (lease != null) {
      lease.close();
      lease = null;
    }
  }

  @Override
  public void close() {
    tree.forget(this);
    revoke();
    endLease();
  }
}
