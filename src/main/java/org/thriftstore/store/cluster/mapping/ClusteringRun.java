package org.thriftstore.store.cluster.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/**
 * A run of cells that one WHERE clause can name: the first clustering columns are fixed, and the
 * next one lies between two edges. Edges are in clustering order, and a null one is open.
 */
public record ClusteringRun(
    List<Bytes> prefix, @Nullable Edge first, @Nullable Edge last, Part part) {
  record Edge(Bytes value, boolean inclusive) {}

  /** A composite name may stop short, and CQL cannot tell that cell from those that extend it. */
  public enum Part {
    WHOLE,
    ONLY_PREFIX_NAME,
    WITHOUT_PREFIX_NAME
  }

  /** Whether it is all that starts with its prefix. */
  public boolean isWholePrefix() {
    return part == Part.WHOLE && first == null && last == null;
  }

  /** Whether a name that the WHERE clause matches, of this many components, belongs here. */
  public boolean admits(int components) {
    return part == Part.WHOLE || (components == prefix.size()) == (part == Part.ONLY_PREFIX_NAME);
  }
}
