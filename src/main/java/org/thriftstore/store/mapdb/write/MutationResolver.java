package org.thriftstore.store.mapdb.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.row.RowUpdate.DeletedSpan;
import org.thriftstore.store.mapdb.tree.StoredTable;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.TreeUpdate;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/** Turns a mutation into the updates of its table and indexes. Its row must be locked. */
public final class MutationResolver {
  private final Partitioner partitioner;

  /** Orders the changes to counters and indexes, whatever the clock does. */
  private final AtomicLong sequence;

  /** Each run starts on a later segment, and no segment holds 2^32 writes. */
  public MutationResolver(Partitioner partitioner, long firstSegment) {
    this.partitioner = partitioner;
    sequence = new AtomicLong(firstSegment << 32);
  }

  private long nextSequence() {
    return sequence.incrementAndGet();
  }

  /** Adds the updates to {@code out}, and says whether they leave index entries to be swept. */
  boolean resolve(StoredTable stored, RowMutation mutation, long nowSeconds, List<TreeUpdate> out) {
    RowUpdate update = toUpdate(stored, mutation, nowSeconds);
    if (update.isEmpty()) {
      return false;
    }
    if (stored.indexes().isEmpty()) {
      out.add(new TreeUpdate(stored.rows(), update));
      return false;
    }
    IndexUpdates indexUpdates = indexUpdates(mutation.key(), update.rowKey(), nowSeconds);
    boolean needsSweep = indexUpdates.follow(stored, update);
    RowUpdate kept = indexUpdates.withoutBuriedCells(update);
    if (!kept.isEmpty()) {
      out.add(new TreeUpdate(stored.rows(), kept));
    }
    indexUpdates.addTo(out);
    return needsSweep;
  }

  /** Starts on changes to a locked row's index entries, which outrank all earlier ones. */
  public IndexUpdates indexUpdates(Bytes key, Bytes rowKey, long nowSeconds) {
    return new IndexUpdates(key, rowKey, nextSequence(), nowSeconds);
  }

  Bytes rowKeyOf(Bytes key) {
    return RowKeys.encode(partitioner.tokenOf(key), key);
  }

  private RowUpdate toUpdate(StoredTable stored, RowMutation mutation, long nowSeconds) {
    Bytes rowKey = rowKeyOf(mutation.key());
    DataType comparator = mutation.table().comparator();
    boolean counters = mutation.table().isCounter();
    long counterTime = counters ? nextSequence() : 0;
    List<Entry> cells = new ArrayList<>(mutation.changes().size());
    List<DeletedSpan> deletedSpans = new ArrayList<>();
    List<Change.Increment> increments = new ArrayList<>();
    ChangeEncoder encoder = new ChangeEncoder(comparator, nowSeconds);
    for (Change change : mutation.changes()) {
      if (change instanceof Change.Put put) {
        cells.add(encoder.cell(put));
      } else if (change instanceof Change.Increment increment) {
        increments.add(increment);
      } else if (change instanceof Change.DeleteCell delete) {
        cells.add(encoder.tombstone(delete, counters ? counterTime : delete.timestamp()));
      } else if (change instanceof Change.DeleteRange delete) {
        DeletedSpan deleted = encoder.span(delete, counters ? counterTime : delete.timestamp());
        if (!deleted.span().isEmpty()) {
          deletedSpans.add(deleted);
        }
      }
    }
    if (!increments.isEmpty()) {
      for (Change.Increment total :
          totals(stored.rows(), rowKey, increments, comparator, nowSeconds).values()) {
        cells.add(encoder.counter(total, counterTime));
      }
    }
    return RowUpdate.of(rowKey, cells, deletedSpans, nowSeconds);
  }

  /** The increment from zero that gives each counter's new total, by cell key. */
  private static Map<Bytes, Change.Increment> totals(
      Tree tree,
      Bytes rowKey,
      List<Change.Increment> increments,
      DataType comparator,
      long nowSeconds) {
    Map<Bytes, Change.Increment> totals = new TreeMap<>();
    for (Change.Increment increment : increments) {
      totals.merge(
          EntryKeys.ofCell(increment.name(), comparator), increment, MutationResolver::sum);
    }
    List<CellSpan> spans = totals.keySet().stream().map(CellSpan::of).toList();
    try (VisibleEntries entries = tree.read(rowKey, spans, false, nowSeconds)) {
      for (Entry entry; (entry = entries.next()) != null; ) {
        Cell counter = entry.toCell();
        totals.merge(
            entry.key(),
            new Change.Increment(counter.name(), counter.value().longAt(0)),
            MutationResolver::sum);
      }
    }
    return totals;
  }

  private static Change.Increment sum(Change.Increment first, Change.Increment second) {
    return new Change.Increment(first.name(), first.delta() + second.delta());
  }
}
