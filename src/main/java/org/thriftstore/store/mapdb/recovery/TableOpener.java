package org.thriftstore.store.mapdb.recovery;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.tree.Inventory;
import org.thriftstore.store.mapdb.tree.StoredIndex;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;

/**
 * Opens the trees that a manifest lists. An index that is not known to be complete gets a new,
 * empty tree, and is building.
 */
final class TableOpener {
  private final StoreContext context;
  private final Manifest manifest;
  private final List<DataFile> opened = new ArrayList<>();
  private long nextNumber;

  TableOpener(StoreContext context, Manifest manifest, long nextNumber) {
    this.context = context;
    this.manifest = manifest;
    this.nextNumber = nextNumber;
  }

  Inventory open() throws IOException {
    Map<UUID, List<Manifest.TreeFiles>> listed =
        manifest.trees().stream().collect(Collectors.groupingBy(Manifest.TreeFiles::table));
    List<StoredTable> tables = new ArrayList<>();
    try {
      for (Table table : manifest.catalog().storedTables()) {
        tables.add(open(table, listed.getOrDefault(table.id(), List.of())));
      }
    } catch (IOException | RuntimeException e) {
      opened.forEach(DataFile::close);
      throw e;
    }
    return new Inventory(context, manifest, tables, nextNumber);
  }

  private StoredTable open(Table table, List<Manifest.TreeFiles> trees) throws IOException {
    List<StoredIndex> indexes = new ArrayList<>();
    for (Index rule : table.indexes()) {
      Manifest.TreeFiles tree = find(trees, rule.identity());
      Manifest.TreeFiles complete =
          tree != null && !tree.building() && manifest.vouchesForItsIndexes() ? tree : null;
      indexes.add(StoredIndex.of(table, rule, openTree(complete), complete != null));
    }
    return new StoredTable(table, openTree(find(trees, null)), indexes);
  }

  /** There are two only if a truncation's edit was lost, and the later one is then the table. */
  static Manifest.@Nullable TreeFiles find(List<Manifest.TreeFiles> trees, @Nullable String index) {
    return trees.stream()
        .filter(tree -> Objects.equals(tree.index(), index))
        .max(Comparator.comparingLong(Manifest.TreeFiles::id))
        .orElse(null);
  }

  private Tree openTree(Manifest.@Nullable TreeFiles tree) throws IOException {
    if (tree == null) {
      return new Tree(nextNumber++, List.of());
    }
    int first = opened.size();
    for (long number : tree.files()) {
      opened.add(DataFile.open(context.file(number), context.cache()));
    }
    return new Tree(tree.id(), opened.subList(first, opened.size()));
  }
}
