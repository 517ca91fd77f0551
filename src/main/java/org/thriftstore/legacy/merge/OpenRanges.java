package org.thriftstore.legacy.merge;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.model.NameRange;

/** Turns overlapping range deletions, given in order of their starts, into boundaries. */
final class OpenRanges {
  private final AtomOrder order;

  /** The end of each range that can still matter. The sooner one ends, the more it deletes. */
  private final TreeMap<Atom, DeletionTime> ends;

  private DeletionTime underlying = DeletionTime.NONE;

  OpenRanges(AtomOrder order) {
    this.order = order;
    this.ends = new TreeMap<>(order);
  }

  /** Where a piece starts. */
  static Atom placeOf(Piece piece) {
    if (!(piece instanceof Piece.DeletedRange deleted)) {
      return (Atom) piece;
    }
    NameRange range = deleted.range();
    boolean after = !range.startInclusive() && !range.start().isEmpty();
    return new Atom.Boundary(range.start(), after, deleted.deletion());
  }

  static Atom.Boundary endOf(Piece.DeletedRange deleted) {
    NameRange range = deleted.range();
    return new Atom.Boundary(
        range.end(), range.endInclusive() || range.end().isEmpty(), DeletionTime.NONE);
  }

  DeletionTime inForce() {
    return ends.isEmpty() ? underlying : underlying.max(ends.firstEntry().getValue());
  }

  /** Passes one of the source's own boundaries, which 3.x has beside the ranges of single rows. */
  Atom.Boundary cross(Atom.Boundary boundary) {
    underlying = boundary.deletion();
    return new Atom.Boundary(boundary.name(), boundary.after(), inForce());
  }

  /** Opens a range at the present place, unless a longer one deletes as much. */
  void open(Piece.DeletedRange range) {
    Atom end = endOf(range);
    DeletionTime deletion = range.deletion();
    Map.Entry<Atom, DeletionTime> longer = ends.ceilingEntry(end);
    if (longer != null && longer.getValue().max(deletion).equals(longer.getValue())) {
      return;
    }
    ends.put(end, deletion);
    for (Map.Entry<Atom, DeletionTime> shorter = ends.lowerEntry(end);
        shorter != null && deletion.max(shorter.getValue()).equals(deletion);
        shorter = ends.lowerEntry(end)) {
      ends.remove(shorter.getKey());
    }
  }

  /** Closes the first range that ends by {@code place}, or by the row's end if that is null. */
  Atom.@Nullable Boundary closeBy(@Nullable Atom place) {
    if (ends.isEmpty() || (place != null && order.compare(ends.firstKey(), place) > 0)) {
      return null;
    }
    Atom.Boundary end = (Atom.Boundary) ends.pollFirstEntry().getKey();
    return new Atom.Boundary(end.name(), end.after(), inForce());
  }
}
