package org.thriftstore.store.mapdb.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.merge.Flusher;
import org.thriftstore.store.mapdb.snapshot.Snapshot;
import org.thriftstore.store.mapdb.snapshot.SnapshotWriter;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.write.Journal;

/** Creates, alters, truncates and drops tables and indexes, one change at a time. */
public final class SchemaChanges {
  private final MapDbOptions options;
  private final Inventory inventory;
  private final Journal journal;
  private final Flusher flusher;
  private final IndexBuilder indexBuilder;
  private final SnapshotWriter snapshots;

  public SchemaChanges(
      MapDbOptions options,
      Inventory inventory,
      Journal journal,
      Flusher flusher,
      IndexBuilder indexBuilder,
      SnapshotWriter snapshots) {
    this.options = options;
    this.inventory = inventory;
    this.journal = journal;
    this.flusher = flusher;
    this.indexBuilder = indexBuilder;
    this.snapshots = snapshots;
  }

  public synchronized Catalog change(UnaryOperator<Catalog> change) throws IOException {
    journal.checkOpen();
    Catalog catalog = change.apply(inventory.catalog());
    if (!catalog.equals(inventory.catalog())) {
      apply(catalog);
    }
    return inventory.catalog();
  }

  /** Builds the indexes that a snapshot or a repair left out. */
  public synchronized void buildMissingIndexes() throws IOException {
    if (inventory.tables().stream()
        .anyMatch(stored -> stored.indexes().size() < stored.table().indexes().size())) {
      apply(inventory.catalog());
    }
  }

  private void apply(Catalog catalog) throws IOException {
    List<StoredTable> before = List.copyOf(inventory.tables());
    try {
      List<StoredTable> after = new ArrayList<>();
      for (Table table : catalog.storedTables()) {
        StoredTable old = inventory.find(table);
        after.add(old == null ? empty(table) : altered(old, table));
      }
      Set<UUID> kept = catalog.storedTables().stream().map(Table::id).collect(Collectors.toSet());
      keepCopy(
          "drop", before.stream().filter(stored -> !kept.contains(stored.table().id())).toList());
      inventory.change(catalog, after);
    } catch (IOException | RuntimeException e) {
      inventory.changeUnsaved(before);
      throw e;
    }
  }

  private StoredTable altered(StoredTable old, Table table) throws IOException {
    if (!table.comparator().canReplace(old.table().comparator())) {
      throw new RequestException(
          RequestException.Kind.CONFIGURATION,
          "The cells of "
              + table.qualifiedName()
              + " are sorted by "
              + old.table().comparator().className()
              + ", which "
              + table.comparator().className()
              + " cannot replace");
    }
    List<StoredIndex> indexes = new ArrayList<>();
    List<StoredIndex> added = new ArrayList<>();
    for (Index rule : table.indexes()) {
      StoredIndex existing = old.index(rule.identity());
      StoredIndex index =
          StoredIndex.of(table, rule, existing == null ? inventory.newTree() : existing.tree());
      indexes.add(index);
      if (existing == null) {
        added.add(index);
      }
    }
    if (!added.isEmpty()) {
      List<StoredIndex> maintained = new ArrayList<>(old.indexes());
      maintained.addAll(added);
      inventory.changeUnsaved(List.of(new StoredTable(old.table(), old.rows(), maintained)));
      added.forEach(index -> indexBuilder.fill(old.rows(), index));
      // The catalog must not name an index whose entries a power cut could still take.
      if (added.stream().anyMatch(index -> !index.tree().peek().isEmpty())) {
        flusher.flush();
      }
    }
    return new StoredTable(table, old.rows(), indexes);
  }

  public synchronized void truncate(Table table) throws IOException {
    journal.checkOpen();
    StoredTable stored = inventory.table(table);
    if (!stored.rows().peek().isEmpty()) {
      keepCopy("truncate", List.of(stored));
      inventory.change(inventory.catalog(), List.of(empty(stored.table())));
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
        tables.stream().filter(stored -> !stored.rows().peek().isEmpty()).toList();
    if (options.autoSnapshot() && !withData.isEmpty()) {
      snapshots.ofTables(reason, withData);
    }
  }

  private StoredTable empty(Table table) {
    List<StoredIndex> indexes =
        table.indexes().stream()
            .map(rule -> StoredIndex.of(table, rule, inventory.newTree()))
            .toList();
    return new StoredTable(table, inventory.newTree(), indexes);
  }
}
