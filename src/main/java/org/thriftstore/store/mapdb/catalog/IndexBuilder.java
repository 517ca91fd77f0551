package org.thriftstore.store.mapdb.catalog;

import com.google.common.collect.MapMaker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.Activities;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.KeySpan;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.RowLocks;
import org.thriftstore.store.mapdb.tree.RowWalk;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.VisibleEntries;
import org.thriftstore.store.mapdb.write.IndexUpdates;
import org.thriftstore.store.mapdb.write.Journal;
import org.thriftstore.store.mapdb.write.MutationResolver;

/**
 * Fills the indexes that are building from their tables' rows, while writers go on and keep them
 * right behind the walk. It logs nothing: a start begins an unfinished index again.
 */
public final class IndexBuilder {
  private static final int CELLS_PER_STEP = 256;
  private static final int BYTES_PER_STEP = 1 << 20;

  private final StoreContext context;
  private final Inventory inventory;
  private final Journal journal;
  private final MutationResolver resolver;
  private final Flusher flusher;
  private final SchemaChanges schema;

  /** One thread at a time builds an index, and another that wants it ready waits for that one. */
  private final Map<Tree, Lock> builds = new MapMaker().weakKeys().makeMap();

  public IndexBuilder(
      StoreContext context,
      Inventory inventory,
      Journal journal,
      MutationResolver resolver,
      Flusher flusher,
      SchemaChanges schema) {
    this.context = context;
    this.inventory = inventory;
    this.journal = journal;
    this.resolver = resolver;
    this.flusher = flusher;
    this.schema = schema;
  }

  /** Builds all that it can, and then throws the first failure, if there was one. */
  public void buildAll() throws IOException {
    RequestException failure = null;
    for (StoredTable stored : inventory.tables()) {
      try {
        build(stored.table());
      } catch (RequestException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Returns once each of the table's indexes is ready, or has been dropped. */
  public void build(Table table) throws IOException {
    StoredTable stored = inventory.find(table);
    if (stored == null) {
      return;
    }
    for (StoredIndex index : stored.indexes()) {
      if (!index.ready()) {
        Lock building = builds.computeIfAbsent(index.tree(), unused -> new ReentrantLock());
        building.lock();
        try {
          if (isBuilding(table, index)) {
            build(stored, index);
          }
        } finally {
          building.unlock();
        }
      }
    }
  }

  private boolean isBuilding(Table table, StoredIndex index) {
    StoredTable stored = inventory.find(table);
    return stored != null
        && stored.indexes().stream()
            .anyMatch(now -> now.tree().equals(index.tree()) && !now.ready());
  }

  private void build(StoredTable stored, StoredIndex index) throws IOException {
    Tree rows = stored.rows();
    // Whatever is written to an empty table from here on is logged along with its entries.
    if (!rows.isEmpty()) {
      try (RowWalk walk = rows.walk(KeySpan.ALL);
          Activities.Activity activity =
              context
                  .activities()
                  .begin(StoreStatistics.Task.INDEX_BUILD, stored.table(), rows.size().rows())) {
        for (MergedRows.KeyedParts row;
            !index.tree().isDropped() && (row = walk.next()) != null; ) {
          for (CellSpan left = index.indexedCells(); left != null && !index.tree().isDropped(); ) {
            left = fillStep(rows, index, row.rowKey(), left);
          }
          activity.advance(row.parts().size());
        }
      }
      // A power cut must take neither an entry, nor a deletion because of which one is missing.
      flusher.flush();
    }
    schema.markReady(stored.table(), index.tree());
  }

  /** Indexes the first cells of a span, and gives the rest of it. */
  private @Nullable CellSpan fillStep(Tree rows, StoredIndex index, Bytes rowKey, CellSpan span) {
    Bytes key = RowKeys.decodeKey(rowKey);
    RowLocks.Held held = journal.admit(List.of(key));
    try {
      long nowSeconds = context.nowSeconds();
      IndexUpdates indexUpdates = resolver.indexUpdates(key, rowKey, nowSeconds);
      CellSpan left;
      try (VisibleEntries cells = rows.read(rowKey, List.of(span), false, indexUpdates.seconds())) {
        Entry cell = cells.next();
        for (long count = 0, bytes = 0;
            cell != null && count < CELLS_PER_STEP && bytes < BYTES_PER_STEP;
            count++) {
          indexUpdates.move(index, null, cell);
          bytes += cell.wholeSize();
          cell = cells.next();
        }
        left = cell == null ? null : span.startingAt(cell.key());
      }
      List<TreeUpdate> updates = new ArrayList<>();
      indexUpdates.addTo(updates);
      journal.applyUnlogged(updates, nowSeconds);
      return left;
    } finally {
      held.release();
    }
  }
}
