package org.thriftstore.store.mapdb.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.snapshot.Snapshot;
import org.thriftstore.store.mapdb.snapshot.SnapshotWriter;
import org.thriftstore.store.mapdb.tree.Edit;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.write.Journal;

/**
 * Creates, alters, truncates and drops tables, and takes snapshots, one at a time. A new index is
 * only entered here, as building, so that no change waits for another's build.
 */
public final class SchemaChanges {
  /**
   * What a change left.
   *
   * @param building the tables that got an index which has yet to be built
   */
  public record Changed(Catalog catalog, List<Table> building) {}

  private final StoreContext context;
  private final Inventory inventory;
  private final Journal journal;
  private final Flusher flusher;
  private final SnapshotWriter snapshots;

  public SchemaChanges(
      StoreContext context, Inventory inventory, Journal journal, Flusher flusher) {
    this.context = context;
    this.inventory = inventory;
    this.journal = journal;
    this.flusher = flusher;
    snapshots = new SnapshotWriter(context, inventory, journal::segmentNumber);
  }

  public synchronized Changed change(UnaryOperator<Catalog> change) throws IOException {
    journal.checkOpen();
    Catalog catalog = change.apply(inventory.catalog());
    if (catalog.equals(inventory.catalog())) {
      return new Changed(inventory.catalog(), List.of());
    }
    List<StoredTable> changed = new ArrayList<>();
    List<Table> building = new ArrayList<>();
    Set<UUID> kept = new HashSet<>();
    for (Table table : catalog.storedTables()) {
      kept.add(table.id());
      StoredTable old = inventory.find(table);
      if (old == null) {
        changed.add(StoredTable.empty(table, inventory::newNumber));
      } else if (!old.table().equals(table)) {
        changed.add(altered(old, table));
        if (table.indexes().stream().anyMatch(rule -> old.index(rule.identity()) == null)) {
          building.add(table);
        }
      }
    }
    List<StoredTable> dropped =
        inventory.tables().stream().filter(stored -> !kept.contains(stored.table().id())).toList();
    keepCopy("drop", dropped);
    inventory.commit(Edit.ofSchema(catalog, changed, dropped));
    return new Changed(catalog, building);
  }

  private StoredTable altered(StoredTable old, Table table) {
    if (!table.comparator().canReplace(old.table().comparator())) {
      throw new RequestException(
          RequestException.Kind.CONFIGURATION,
          "The cells of %s are sorted by %s, which %s cannot replace"
              .formatted(
                  table.qualifiedName(),
                  old.table().comparator().className(),
                  table.comparator().className()));
    }
    List<StoredIndex> indexes = new ArrayList<>();
    for (Index rule : table.indexes()) {
      StoredIndex existing = old.index(rule.identity());
      indexes.add(
          existing == null
              ? StoredIndex.of(table, rule, new Tree(inventory.newNumber(), List.of()), false)
              : StoredIndex.of(table, rule, existing.tree(), existing.ready()));
    }
    return new StoredTable(table, old.rows(), indexes);
  }

  /** Lets an index answer, unless it has been dropped. All of its entries must be on the disk. */
  synchronized void markReady(Table table, Tree index) throws IOException {
    journal.checkOpen();
    if (!index.isDropped()) {
      inventory.commit(Edit.ofTable(inventory.table(table).withReady(index)));
    }
  }

  public synchronized void truncate(Table table) throws IOException {
    journal.checkOpen();
    StoredTable stored = inventory.table(table);
    if (!stored.trees().stream().allMatch(Tree::isEmpty)) {
      keepCopy("truncate", List.of(stored));
      inventory.commit(Edit.ofTable(StoredTable.empty(stored.table(), inventory::newNumber)));
    }
  }

  public synchronized Snapshot snapshot(String name) throws IOException {
    journal.checkOpen();
    snapshots.checkFree(name);
    flusher.flush();
    return snapshots.ofFlushedData(name);
  }

  /** Returns once no change is under way. */
  public synchronized void awaitIdle() {}

  private void keepCopy(String reason, List<StoredTable> tables) throws IOException {
    List<StoredTable> withData =
        tables.stream()
            .filter(stored -> !stored.rows().isEmpty() && !stored.table().isScratch())
            .toList();
    if (context.options().autoSnapshot() && !withData.isEmpty()) {
      snapshots.ofTables(reason, withData);
    }
  }
}
