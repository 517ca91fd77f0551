package org.thriftstore.legacy.merge;

import java.util.Comparator;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.model.types.DataType;

/** Orders the cells and boundaries of a row. */
record AtomOrder(DataType names) implements Comparator<Atom> {
  @Override
  public int compare(Atom left, Atom right) {
    if (left.name().isEmpty() || right.name().isEmpty()) {
      return Integer.compare(edge(left), edge(right));
    }
    int order = names.compare(left.name(), right.name());
    return order != 0 ? order : Integer.compare(side(left), side(right));
  }

  private static int side(Atom atom) {
    return atom instanceof Atom.Boundary boundary ? (boundary.after() ? 1 : -1) : 0;
  }

  private static int edge(Atom atom) {
    return atom.name().isEmpty() ? side(atom) : 0;
  }
}
