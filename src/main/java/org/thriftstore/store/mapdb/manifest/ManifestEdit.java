package org.thriftstore.store.mapdb.manifest;

import java.util.List;
import java.util.Map;

/**
 * What one commit changes.
 *
 * @param trees each takes the place of any with its id
 */
record ManifestEdit(
    Manifest.Progress progress,
    CatalogEdit catalog,
    List<Manifest.TreeFiles> trees,
    List<Long> droppedTrees) {
  void applyTo(Map<Long, Manifest.TreeFiles> treesById) {
    trees.forEach(tree -> treesById.put(tree.id(), tree));
    droppedTrees.forEach(treesById::remove);
  }
}
