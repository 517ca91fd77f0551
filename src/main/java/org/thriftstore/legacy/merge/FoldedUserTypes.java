package org.thriftstore.legacy.merge;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.legacy.stream.StoredTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.types.composite.Composites;

/**
 * Joins the cells of a user type that is not frozen into the one cell of a frozen one. That has the
 * newest timestamp among them, and expires with the last of its fields, so that none is lost early.
 */
final class FoldedUserTypes implements RowStream {
  private final RowStream rows;
  private final Map<Bytes, Integer> fieldCounts;
  private final int columnComponent;
  private @Nullable Atom waiting;

  FoldedUserTypes(RowStream rows, StoredTable table) {
    this.rows = rows;
    this.fieldCounts = table.unfrozenUserTypes();
    this.columnComponent = table.columnComponent();
  }

  @Override
  public @Nullable RowHead nextRow() {
    waiting = null;
    return rows.nextRow();
  }

  @Override
  public @Nullable Atom nextAtom() {
    Atom atom = waiting != null ? waiting : rows.nextAtom();
    waiting = null;
    Bytes column = columnOfField(atom);
    if (column == null) {
      return atom;
    }
    List<Atom.Written> fields = new ArrayList<>();
    while (atom instanceof Atom.Written field && column.equals(columnOfField(field))) {
      fields.add(field);
      atom = rows.nextAtom();
    }
    waiting = atom;
    return fold(column, fields);
  }

  /** The name of the cell that this one is a field of, if it is. */
  private @Nullable Bytes columnOfField(@Nullable Atom atom) {
    if (!(atom instanceof Atom.Written)) {
      return null;
    }
    List<Bytes> parts = Composites.split(atom.name());
    return parts.size() == columnComponent + 2
            && fieldCounts.containsKey(parts.get(columnComponent))
        ? Composites.build(
            Composites.isStatic(atom.name()),
            parts.subList(0, columnComponent + 1),
            Composites.End.EXACT)
        : null;
  }

  private Atom fold(Bytes name, List<Atom.Written> fields) {
    BytesBuilder value = new BytesBuilder();
    int written = 0;
    long timestamp = Long.MIN_VALUE;
    long deletedAtSeconds = 0;
    Atom.Value longest = null;
    for (Atom.Written field : fields) {
      timestamp = Math.max(timestamp, field.timestamp());
      if (field instanceof Atom.Tombstone tombstone) {
        deletedAtSeconds = Math.max(deletedAtSeconds, tombstone.deletedAtSeconds());
      } else if (field instanceof Atom.Value live) {
        int index = Iterables.getLast(Composites.split(live.name())).unsignedShortAt(0);
        for (; written < index; written++) {
          value.addInt(-1);
        }
        value.addInt(live.value().length()).add(live.value());
        written++;
        if (longest == null || Reconciler.lastsUntil(live) > Reconciler.lastsUntil(longest)) {
          longest = live;
        }
      }
    }
    if (longest == null) {
      return new Atom.Tombstone(name, timestamp, deletedAtSeconds);
    }
    for (int count = fieldCounts.getOrDefault(Composites.split(name).get(columnComponent), 0);
        written < count;
        written++) {
      value.addInt(-1);
    }
    return new Atom.Value(
        name, value.build(), timestamp, longest.ttlSeconds(), longest.expiresAtSeconds());
  }

  @Override
  public void close() {
    rows.close();
  }
}
