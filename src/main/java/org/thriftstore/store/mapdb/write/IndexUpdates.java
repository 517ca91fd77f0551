package org.thriftstore.store.mapdb.write;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.View;

/** Collects the changes to indexes that follow from changes to one row. The row must be locked. */
public final class IndexUpdates {
  /** Past this many cells, a range deletion leaves stale entries, which readers check anyway. */
  private static final int MAX_CELLS_PER_DELETED_SPAN = 10_000;

  private record TermRow(Tree tree, Bytes rowKey) {}

  private final Map<TermRow, List<Entry>> entries = new HashMap<>();
  private final Bytes key;
  private final Bytes rowKey;
  private final long sequence;
  private final long nowSeconds;

  public IndexUpdates(Bytes key, Bytes rowKey, long sequence, long nowSeconds) {
    this.key = key;
    this.rowKey = rowKey;
    this.sequence = sequence;
    this.nowSeconds = nowSeconds;
  }

  /** Compares the row as it is with the row as the update will leave it. */
  void follow(StoredTable stored, RowUpdate update) {
    Collection<Bytes> cellKeys = touchedCells(stored, update);
    if (cellKeys.isEmpty()) {
      return;
    }
    View view = stored.rows().acquire();
    try {
      List<RowPart> parts = view.parts(rowKey);
      MergedRow before = new MergedRow(parts, nowSeconds);
      // Each lookup seeks afresh, so the two rows can share their parts and the blocks those read.
      List<RowPart> partsAfter = new ArrayList<>(parts);
      partsAfter.add(Memtable.preview(update, nowSeconds));
      MergedRow after = new MergedRow(partsAfter, nowSeconds);
      for (Bytes cellKey : cellKeys) {
        Entry old = before.visibleAt(cellKey);
        Entry standing = after.visibleAt(cellKey);
        stored.indexes().forEach(index -> move(index, old, standing));
      }
    } finally {
      view.release();
    }
  }

  /** Notes that a cell changes from one visible entry, or none, to another. */
  public void move(StoredIndex index, @Nullable Entry old, @Nullable Entry standing) {
    Bytes oldTerm = index.termRowOf(key, old);
    Bytes newTerm = index.termRowOf(key, standing);
    if (old != null && oldTerm != null && !oldTerm.equals(newTerm)) {
      add(
          index,
          oldTerm,
          Entry.ofDeletion(StoredIndex.entryKey(rowKey, old.key()), sequence, nowSeconds));
    }
    if (standing != null && newTerm != null) {
      add(index, newTerm, StoredIndex.entryFor(rowKey, standing, sequence));
    }
  }

  public void addTo(List<TreeUpdate> updates) {
    entries.forEach(
        (row, cells) ->
            updates.add(
                new TreeUpdate(row.tree, RowUpdate.of(row.rowKey, cells, List.of(), nowSeconds))));
  }

  private void add(StoredIndex index, Bytes termRow, Entry entry) {
    entries
        .computeIfAbsent(new TermRow(index.tree(), termRow), unused -> new ArrayList<>())
        .add(entry);
  }

  private Collection<Bytes> touchedCells(StoredTable stored, RowUpdate update) {
    Set<Bytes> cellKeys = new TreeSet<>();
    boolean anyCell = false;
    for (StoredIndex index : stored.indexes()) {
      Bytes only = index.onlyCellKey();
      anyCell |= only == null;
      if (only != null && update.touches(only)) {
        cellKeys.add(only);
      }
    }
    if (anyCell) {
      update.cells().forEach(cell -> cellKeys.add(cell.key()));
      for (RowUpdate.DeletedSpan deleted : update.deletedSpans()) {
        List<CellSpan> span = List.of(deleted.span());
        for (Entry cell :
            stored.rows().read(rowKey, span, false, nowSeconds).take(MAX_CELLS_PER_DELETED_SPAN)) {
          cellKeys.add(cell.key());
        }
      }
    }
    return cellKeys;
  }
}
