package org.thriftstore.store.mapdb.row;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * A change to one row with everything decided: counters are totals and times are absolute. So
 * applying it twice, as a replay of the log may, is the same as applying it once.
 *
 * @param cells in key order, with no key twice
 */
public record RowUpdate(Bytes rowKey, List<Entry> cells, List<DeletedSpan> deletedSpans) {
  /** A range deletion. Its span is not empty. */
  public record DeletedSpan(CellSpan span, long timestamp, long deletedAtSeconds) {}

  /** Sorts the cells in place, and settles between those for the same key. */
  public static RowUpdate of(
      Bytes rowKey, List<Entry> cells, List<DeletedSpan> deletedSpans, long nowSeconds) {
    if (Comparators.isInStrictOrder(cells, Comparator.naturalOrder())) {
      return new RowUpdate(rowKey, cells, deletedSpans);
    }
    cells.sort(null);
    int kept = 0;
    for (Entry cell : cells) {
      if (kept > 0 && cells.get(kept - 1).compareTo(cell) == 0) {
        cells.set(kept - 1, Entry.reconcile(cells.get(kept - 1), cell, nowSeconds));
      } else {
        cells.set(kept++, cell);
      }
    }
    return new RowUpdate(
        rowKey, kept == cells.size() ? cells : cells.subList(0, kept), deletedSpans);
  }

  public boolean isEmpty() {
    return cells.isEmpty() && deletedSpans.isEmpty();
  }

  /** Its cell or tombstone with this key. */
  public @Nullable Entry cellAt(Bytes cellKey) {
    int index = Collections.binarySearch(Lists.transform(cells, Entry::key), cellKey);
    return index < 0 ? null : cells.get(index);
  }

  /** Whether it writes or deletes the cell with this key. */
  public boolean touches(Bytes cellKey) {
    return cellAt(cellKey) != null
        || deletedSpans.stream().anyMatch(deleted -> deleted.span().contains(cellKey));
  }

  /** About how many bytes {@link #writeTo} adds. */
  public int estimatedSize() {
    int size = rowKey.length() + 16;
    for (Entry cell : cells) {
      size += cell.size() + 2;
    }
    return size;
  }

  public void writeTo(BytesBuilder out) {
    Varints.addSized(out, rowKey);
    Varints.add(out, cells.size());
    for (Entry cell : cells) {
      Varints.addSized(out, cell.encoded());
    }
    Varints.add(out, deletedSpans.size());
    for (DeletedSpan deleted : deletedSpans) {
      Varints.addSized(out, deleted.span().from());
      Varints.addSized(out, deleted.span().to());
      out.addLong(deleted.timestamp());
      Varints.add(out, deleted.deletedAtSeconds());
    }
  }

  public static RowUpdate readFrom(FieldReader in) {
    Bytes rowKey = in.sized();
    List<Entry> cells = new ArrayList<>();
    for (long left = in.varint(); left > 0; left--) {
      cells.add(Entry.decode(in.sized()));
    }
    List<DeletedSpan> deletedSpans = new ArrayList<>();
    for (long left = in.varint(); left > 0; left--) {
      deletedSpans.add(
          new DeletedSpan(new CellSpan(in.sized(), in.sized()), in.fixedLong(), in.varint()));
    }
    return new RowUpdate(rowKey, cells, deletedSpans);
  }
}
