package org.thriftstore.store.mapdb.read;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Cell;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/** Decodes visible entries into cells. */
record CellCursor(VisibleEntries entries) implements Cursor<Cell> {
  @Override
  public @Nullable Cell next() {
    return next(bytes -> {});
  }

  @Override
  public @Nullable Cell next(IntConsumer beforeLoading) {
    Entry entry = entries.next();
    if (entry == null) {
      return null;
    }
    if (entry.detachedBytes() > 0) {
      beforeLoading.accept(entry.detachedBytes());
    }
    return entry.toCell();
  }

  @Override
  public void close() {
    entries.close();
  }
}
