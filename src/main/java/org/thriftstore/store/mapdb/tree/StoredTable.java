package org.thriftstore.store.mapdb.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreStatistics;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.memory.Memtable;

/** A table's definition, with the trees that hold its rows and its indexes. */
public record StoredTable(Table table, Tree rows, List<StoredIndex> indexes) {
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

  /** The table's part of a manifest, given each tree's files. */
  public List<Manifest.TreeFiles> describe(Function<Tree, List<DataFile>> filesOf) {
    List<Manifest.TreeFiles> described = new ArrayList<>(List.of(describe(rows, null, filesOf)));
    indexes.forEach(
        index -> described.add(describe(index.tree(), index.rule().identity(), filesOf)));
    return described;
  }

  private Manifest.TreeFiles describe(
      Tree tree, @Nullable String index, Function<Tree, List<DataFile>> filesOf) {
    List<Long> numbers =
        filesOf.apply(tree).stream().map(file -> file.location().number()).toList();
    return new Manifest.TreeFiles(tree.id(), table.id(), index, numbers);
  }

  public StoreStatistics.TableStatistics statistics() {
    List<View> views = trees().stream().map(Tree::peek).toList();
    List<DataFile> files = views.stream().flatMap(view -> view.files().stream()).toList();
    return new StoreStatistics.TableStatistics(
        table.keyspace(),
        table.name(),
        files.size(),
        files.stream().mapToLong(DataFile::diskBytes).sum(),
        views.stream()
            .flatMap(view -> view.memtables().stream())
            .mapToLong(Memtable::heapBytes)
            .sum());
  }

  /** An index entry never arrives late, so its tombstones need no grace. */
  public int gcGraceSeconds(Tree tree) {
    return tree.equals(rows) ? table.gcGraceSeconds() : 0;
  }
}
