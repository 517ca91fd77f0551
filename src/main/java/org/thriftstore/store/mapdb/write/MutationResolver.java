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

  public long nextSequence() {
    return sequence.incrementAndGet();
  }

  void resolve(StoredTable stored, RowMutation mutation, long nowSeconds, List<TreeUpdate> out) {
    RowUpdate update = toUpdate(stored, mutation, nowSeconds);
    if (update.isEmpty()) {
      return;
    }
    out.add(new TreeUpdate(stored.rows(), update));
    if (!stored.indexes().isEmpty()) {
      IndexUpdates indexUpdates =
          new IndexUpdates(mutation.key(), update.rowKey(), nextSequence(), nowSeconds);
      indexUpdates.follow(stored, update);
      indexUpdates.addTo(out);
    }
  }

  private RowUpdate toUpdate(StoredTable stored, RowMutation mutation, long nowSeconds) {
    Bytes rowKey = RowKeys.encode(partitioner.tokenOf(mutation.key()), mutation.key());
    DataType comparator = mutation.table().comparator();
    boolean counters = mutation.table().isCounter();
    long counterTime = counters ? nextSequence() : 0;
    List<Entry> cells = new ArrayList<>(mutation.changes().size());
    List<DeletedSpan> deletedSpans = new ArrayList<>();
    List<Change.Increment> increments = new ArrayList<>();
    for (Change change : mutation.changes()) {
      if (change instanceof Change.Put put) {
        Cell cell = put.toCell(nowSeconds);
        cells.add(Entry.ofCell(EntryKeys.ofCell(put.name(), comparator), cell));
      } else if (change instanceof Change.Increment increment) {
        increments.add(increment);
      } else if (change instanceof Change.DeleteCell delete) {
        Bytes key = EntryKeys.ofCell(delete.name(), comparator);
        cells.add(
            Entry.ofDeletion(
                key,
                counters ? counterTime : delete.timestamp(),
                orNow(delete.deletedAtSeconds(), nowSeconds)));
      } else if (change instanceof Change.DeleteRange delete) {
        CellSpan span = CellSpan.of(delete.range(), comparator);
        if (!span.isEmpty()) {
          deletedSpans.add(
              new DeletedSpan(
                  span,
                  counters ? counterTime : delete.timestamp(),
                  orNow(delete.deletedAtSeconds(), nowSeconds)));
        }
      }
    }
    if (!increments.isEmpty()) {
      totals(stored.rows(), rowKey, increments, comparator, nowSeconds)
          .forEach(
              (key, total) ->
                  cells.add(
                      Entry.ofCell(
                          key, new Cell(total.name(), Bytes.ofLong(total.delta()), counterTime))));
    }
    return RowUpdate.of(rowKey, cells, deletedSpans, nowSeconds);
  }

  private static long orNow(long seconds, long nowSeconds) {
    return seconds == Change.FROM_NOW ? nowSeconds : seconds;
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
    for (Entry entry : tree.read(rowKey, spans, false, nowSeconds).toList()) {
      Cell counter = entry.toCell();
      totals.merge(
          entry.key(),
          new Change.Increment(counter.name(), counter.value().longAt(0)),
          MutationResolver::sum);
    }
    return totals;
  }

  private static Change.Increment sum(Change.Increment first, Change.Increment second) {
    return new Change.Increment(first.name(), first.delta() + second.delta());
  }
}
