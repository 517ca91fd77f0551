package org.thriftstore.cql.read;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.row.CellLoader;
import org.thriftstore.cql.row.PartitionRows;
import org.thriftstore.cql.row.RowCells;
import org.thriftstore.cql.row.TableRow;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites.End;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/** One pass over the rows of a query. Each is handed to a sink, which returns false to stop. */
final class RowScan {
  private static final int MAX_ATTEMPTS = 1000;

  private final QueryRows source;
  private final Execution execution;
  private final CellLayout layout;
  private final Table table;
  private final Store store;
  private final Consistency consistency;
  private final List<NameRange> ranges;
  private final List<Predicate<TableRow>> filters = new ArrayList<>();
  private final @Nullable IndexLookup lookup;
  private final int expectedRows;
  private final CellLoader loader;

  RowScan(QueryRows source, Execution execution, int expectedRows) {
    this.source = source;
    this.execution = execution;
    this.layout = source.layout();
    this.table = layout.table();
    this.store = execution.session().storeOf(table);
    Consistency level = execution.options().consistency();
    this.consistency = source.scansRing() ? Levels.forScan(level) : level;
    this.ranges = source.needsOnlyPresence() ? Slice.ALL.ranges() : source.ranges().bind(execution);
    this.lookup = source.lookup() == null ? null : source.lookup().get();
    this.expectedRows = expectedRows;
    this.loader = new CellLoader(execution.options().memory());
    source.filters().forEach(filter -> filters.add(filter.bind(execution)));
  }

  /** As far as the query alone tells. */
  long mostRowsInPartition() {
    boolean isBounded =
        ranges.isEmpty() || (layout.view().isDense() && source.ranges().namesRows());
    return isBounded ? ranges.size() : Integer.MAX_VALUE;
  }

  /** The state from which a later pass goes on after this row. */
  PagingState stateAfter(TableRow row, int remaining) {
    Bytes name = Bytes.EMPTY;
    if (!source.distinct()) {
      name =
          layout.view().isDense()
              ? row.firstCellName()
              : layout.bound(row.clustering(), source.reversed() ? End.BEFORE : End.AFTER);
    }
    return new PagingState(row.key(), name, remaining);
  }

  void run(@Nullable PagingState from, Predicate<TableRow> sink) {
    if (source.scansRing()) {
      RowRange range = source.partitions().tokenRange(execution);
      if (range != null) {
        readRing(range, from, sink);
      }
    } else if (lookup != null) {
      // There is one key, unless a restriction on the token left it out.
      for (Bytes key : source.partitions().keys(execution)) {
        RowRange.Bound place = RowRange.Bound.atKey(store.partitioner(), key, true);
        readRing(new RowRange(place, place), from, sink);
      }
    } else {
      readKeys(source.partitions().keys(execution), from, sink);
    }
  }

  /** Reads one partition, and tells whether the sink wants more. */
  boolean readPartition(Bytes key, Predicate<TableRow> sink) {
    return read(key, ranges, source.showsBarePartitions(), sink);
  }

  private void readKeys(List<Bytes> keys, @Nullable PagingState from, Predicate<TableRow> sink) {
    int next = 0;
    if (from != null) {
      next = keys.indexOf(from.key()) + 1;
      if (next == 0) {
        throw PagingState.refusal();
      }
      if (!finishPartition(from, sink)) {
        return;
      }
    }
    while (next < keys.size() && readPartition(keys.get(next), sink)) {
      next++;
    }
  }

  private void readRing(RowRange range, @Nullable PagingState from, Predicate<TableRow> sink) {
    RowRange rest = range;
    if (from != null) {
      RowRange.Bound place = RowRange.Bound.atKey(store.partitioner(), from.key(), false);
      if (!range.contains(place.token(), from.key())) {
        throw PagingState.refusal();
      }
      if (!finishPartition(from, sink) || !source.scansRing()) {
        return;
      }
      rest = new RowRange(place, range.end());
    }
    if (ranges.isEmpty()) {
      return;
    }
    if (lookup != null) {
      readHits(lookup, rest, sink);
      return;
    }
    try (Cursor<Row> partitions =
        store.scan(table, rest, slice(ranges), expectedRows, consistency)) {
      for (Row partition; (partition = partitions.next()) != null; ) {
        PartitionRows rows =
            new PartitionRows(layout, partition.key(), partition.cells(), loader, false, null);
        if (!offer(rows, source.showsBarePartitions(), sink)) {
          return;
        }
      }
    }
  }

  /**
   * An index cannot be entered within a partition, so an index query filters the rest of it too.
   */
  private boolean finishPartition(PagingState from, Predicate<TableRow> sink) {
    return from.name().isEmpty()
        || read(
            from.key(),
            source.ranges().beyond(ranges, from.name(), source.reversed()),
            false,
            sink);
  }

  private void readHits(IndexLookup lookup, RowRange range, Predicate<TableRow> sink) {
    boolean wholePartitions =
        source.distinct()
            || layout.view().clustering().isEmpty()
            || ResultColumns.belongsToPartition(lookup.column());
    try (Cursor<IndexHit> hits =
        store.lookUp(table, lookup.index(), lookup.term(execution), range, consistency)) {
      Bytes lastKey = Bytes.EMPTY;
      List<Bytes> lastRow = List.of();
      for (IndexHit hit; (hit = hits.next()) != null; ) {
        List<Bytes> row = wholePartitions ? List.of() : layout.clusteringOf(hit.cellName());
        if (hit.key().equals(lastKey) && layout.isSameRow(row, lastRow)) {
          continue;
        }
        lastKey = hit.key();
        lastRow = row;
        if (!(wholePartitions
            ? readPartition(hit.key(), sink)
            : read(hit.key(), List.of(layout.rows(row)), false, sink))) {
          return;
        }
      }
    }
  }

  private boolean read(
      Bytes key, List<NameRange> rowRanges, boolean showsBarePartition, Predicate<TableRow> sink) {
    if (rowRanges.isEmpty()) {
      return true;
    }
    boolean staticsFirst = source.reversed() && source.needsStatics();
    List<Cell> staticCells = staticsFirst ? staticCells(key) : List.of();
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      try (Cursor<Cell> cells = store.slice(table, key, slice(rowRanges), consistency)) {
        RowCells statics =
            staticsFirst ? new PartitionRows(layout, key, staticCells).statics() : null;
        PartitionRows rows =
            new PartitionRows(layout, key, cells, loader, source.reversed(), statics);
        // One write may change static values and rows together, and must not be seen by halves.
        List<Cell> staticCellsNow = staticsFirst ? staticCells(key) : staticCells;
        if (staticCellsNow.equals(staticCells)) {
          return offer(rows, showsBarePartition, sink);
        }
        staticCells = staticCellsNow;
      }
    }
    throw new RequestException(
        RequestException.Kind.UNAVAILABLE,
        "The static values kept changing during a reversed read; try again");
  }

  private List<Cell> staticCells(Bytes key) {
    Slice slice = Slice.of(layout.statics(), false, layout.view().statics().size());
    return loader.loadAll(store.slice(table, key, slice, consistency));
  }

  private Slice slice(List<NameRange> rowRanges) {
    List<NameRange> all = rowRanges;
    // An open start takes in the static cells as it is.
    if (source.needsStatics() && !source.reversed() && !rowRanges.get(0).start().isEmpty()) {
      all = new ArrayList<>(rowRanges.size() + 1);
      all.add(layout.statics());
      all.addAll(rowRanges);
    }
    long rowCount = source.distinct() ? 1 : expectedRows;
    return new Slice(
        all, source.reversed(), Ints.saturatedCast(rowCount * layout.view().columns().size()));
  }

  private boolean offer(PartitionRows rows, boolean showsBarePartition, Predicate<TableRow> sink) {
    if (!rows.hasNext() || source.needsOnlyPresence()) {
      if (!rows.hasNext() && (!showsBarePartition || rows.statics().isEmpty())) {
        return true;
      }
      TableRow row = rows.staticRow();
      return !passes(row) || sink.test(row);
    }
    for (TableRow row; (row = rows.next()) != null; ) {
      if (passes(row)) {
        boolean wantsMore = sink.test(row);
        if (!wantsMore || source.distinct()) {
          return wantsMore;
        }
      }
    }
    return true;
  }

  private boolean passes(TableRow row) {
    for (Predicate<TableRow> filter : filters) {
      if (!filter.test(row)) {
        return false;
      }
    }
    return true;
  }
}
