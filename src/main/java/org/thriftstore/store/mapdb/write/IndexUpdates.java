package org.thriftstore.store.mapdb.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.MergedRow;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.tree.Lease;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/** Collects the changes to indexes that follow from changes to one row. The row must be locked. */
public final class IndexUpdates {
  /** Past this many cells, a range deletion leaves its entries to a sweep in the background. */
  private static final int MAX_DELETED_CELLS = 10_000;

  private record TermRow(Tree tree, Bytes rowKey) {}

  private final Map<TermRow, List<Entry>> entries = new HashMap<>();
  private final Set<Bytes> buried = new HashSet<>();
  private final Bytes key;
  private final Bytes rowKey;
  private final long sequence;
  private final long tableSeconds;
  private final long nowSeconds;

  IndexUpdates(Bytes key, Bytes rowKey, long sequence, long tableSeconds) {
    this.key = key;
    this.rowKey = rowKey;
    this.sequence = sequence;
    this.tableSeconds = tableSeconds;
    nowSeconds = StoredIndex.indexSeconds(tableSeconds);
  }

  /** The time at which cells must be visible to have entries. */
  public long seconds() {
    return nowSeconds;
  }

  /**
   * Compares the row as it is with the row as the update will leave it, and says whether it has
   * left entries to be swept.
   */
  boolean follow(StoredTable stored, RowUpdate update) {
    Set<Bytes> cellKeys = new TreeSet<>();
    List<StoredIndex> onAnyCell = new ArrayList<>();
    for (StoredIndex index : stored.indexes()) {
      Bytes only = index.onlyCellKey();
      if (only == null) {
        onAnyCell.add(index);
      } else if (update.touches(only)) {
        cellKeys.add(only);
      }
    }
    boolean needsSweep = !onAnyCell.isEmpty() && !addTouchedCells(stored.rows(), update, cellKeys);
    if (needsSweep) {
      Entry mark =
          Entry.ofCell(StoredIndex.atRow(rowKey), new Cell(Bytes.EMPTY, Bytes.EMPTY, sequence));
      onAnyCell.forEach(index -> add(index, StoredIndex.UNSWEPT_ROW, mark));
    }
    if (!cellKeys.isEmpty()) {
      compare(stored, update, cellKeys);
    }
    return needsSweep;
  }

  /** False if range deletions cover too many cells to add them all. */
  private boolean addTouchedCells(Tree rows, RowUpdate update, Set<Bytes> cellKeys) {
    update.cells().forEach(cell -> cellKeys.add(cell.key()));
    int left = MAX_DELETED_CELLS;
    for (RowUpdate.DeletedSpan deleted : update.deletedSpans()) {
      try (VisibleEntries cells = rows.read(rowKey, List.of(deleted.span()), false, nowSeconds)) {
        for (Entry cell; (cell = cells.next()) != null; ) {
          if (left-- == 0) {
            return false;
          }
          // A copy, so that it does not keep its block in memory.
          cellKeys.add(Bytes.wrap(cell.key().toArray()));
        }
      }
    }
    return true;
  }

  /**
   * The update without the cells that lie under a deletion past its gc grace. They get no entries,
   * and a merge that is dropping the deletion just now would bring them to light.
   */
  RowUpdate withoutBuriedCells(RowUpdate update) {
    if (buried.isEmpty()) {
      return update;
    }
    List<Entry> kept =
        update.cells().stream().filter(cell -> !buried.contains(cell.key())).toList();
    return new RowUpdate(update.rowKey(), kept, update.deletedSpans());
  }

  private void compare(StoredTable stored, RowUpdate update, Set<Bytes> cellKeys) {
    try (Lease lease = stored.rows().lease()) {
      List<RowPart> parts = lease.parts(rowKey);
      MergedRow before = new MergedRow(parts, nowSeconds);
      // Each lookup seeks afresh, so the two rows can share their parts and the blocks those read.
      List<RowPart> partsAfter = new ArrayList<>(parts);
      partsAfter.add(Memtable.preview(update, nowSeconds));
      MergedRow after = new MergedRow(partsAfter, nowSeconds);
      for (Bytes cellKey : cellKeys) {
        Entry old = before.visibleAt(cellKey);
        Entry standing = after.visibleAt(cellKey);
        stored.indexes().forEach(index -> move(index, old, standing));
        Entry written = update.cellAt(cellKey);
        if (written != null
            && !written.isDeletion()
            && (standing == null || standing.timestamp() > written.timestamp())
            && isBuried(written, before, stored.table().gcGraceSeconds())) {
          buried.add(cellKey);
        }
      }
    }
  }

  private boolean isBuried(Entry written, MergedRow row, int gcGraceSeconds) {
    row.seek(CellSpan.of(written.key()), false);
    return Stream.of(row.next(), row.deletions().inForceAt(written.key()))
        .anyMatch(
            over ->
                over != null
                    && over.timestamp() >= written.timestamp()
                    && over.isPastGrace(gcGraceSeconds, tableSeconds));
  }

  /** Deletes one entry of this row, whatever its cell is now. */
  public void remove(StoredIndex index, Bytes termRow, Bytes entryKey) {
    add(index, termRow, Entry.ofDeletion(entryKey, sequence, nowSeconds));
  }

  /** Notes that a cell changes from one visible entry, or none, to another. */
  public void move(StoredIndex index, @Nullable Entry old, @Nullable Entry standing) {
    Bytes oldTerm = index.termRowOf(key, old);
    Bytes newTerm = index.termRowOf(key, standing);
    if (old != null && oldTerm != null && !oldTerm.equals(newTerm)) {
      remove(index, oldTerm, StoredIndex.entryKey(rowKey, old.key()));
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
}
