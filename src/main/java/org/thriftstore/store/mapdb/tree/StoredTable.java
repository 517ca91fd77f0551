package org.thriftstore.store.mapdb.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.StoreStatistics;
import org.thriftstore.store.mapdb.manifest.Manifest;

/** A table's definition, with the trees that hold its rows and each of its indexes. */
public record StoredTable(Table table, Tree rows, List<StoredIndex> indexes) {
  /** With no rows, so that its indexes are ready. */
  public static StoredTable empty(Table table, LongSupplier treeIds) {
    List<StoredIndex> indexes =
        table.indexes().stream()
            .map(
                rule -> StoredIndex.of(table, rule, new Tree(treeIds.getAsLong(), List.of()), true))
            .toList();
    return new StoredTable(table, new Tree(treeIds.getAsLong(), List.of()), indexes);
  }

  public List<Tree> trees() {
    List<Tree> trees = new ArrayList<>(List.of(rows));
    indexes.forEach(index -> trees.add(index.tree()));
    return trees;
  }

  public @Nullable StoredIndex index(String identity) {
    return indexes.stream()
        .filter(index -> index.rule().identity().equals(identity))
        .findFirst()
        .orElse(null);
  }

  public StoredTable withReady(Tree built) {
    return new StoredTable(
        table,
        rows,
        indexes.stream()
            .map(index -> index.tree().equals(built) ? index.asReady() : index)
            .toList());
  }

  StoredTable withReadyIndexesOnly() {
    return new StoredTable(table, rows, indexes.stream().filter(StoredIndex::ready).toList());
  }

  /** The table's part of a manifest. */
  List<Manifest.TreeFiles> describe() {
    List<Manifest.TreeFiles> described = new ArrayList<>();
    described.add(Manifest.TreeFiles.ofRows(rows.id(), table.id(), rows.fileNumbers()));
    for (StoredIndex index : indexes) {
      Tree tree = index.tree();
      described.add(
          new Manifest.TreeFiles(
              tree.id(), table.id(), index.rule().identity(), !index.ready(), tree.fileNumbers()));
    }
    return described;
  }

  public StoreStatistics.TableStatistics statistics() {
    List<Tree.Size> sizes = trees().stream().map(Tree::size).toList();
    return new StoreStatistics.TableStatistics(
        table.keyspace(),
        table.name(),
        sizes.stream().mapToInt(Tree.Size::files).sum(),
        sizes.stream().mapToLong(Tree.Size::diskBytes).sum(),
        sizes.stream().mapToLong(Tree.Size::memtableBytes).sum(),
        sizes.get(0).rows());
  }

  /** An index entry never arrives late, so its tombstones need no grace. */
  public int gcGraceSeconds(Tree tree) {
    return tree.equals(rows) ? table.gcGraceSeconds() : 0;
  }

  /** The time by which one of its trees is merged. */
  public long secondsIn(Tree tree, long nowSeconds) {
    return tree.equals(rows) ? nowSeconds : StoredIndex.indexSeconds(nowSeconds);
  }
}
