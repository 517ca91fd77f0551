package org.thriftstore.tool.transfer.remote;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.Cursor;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;

/** Fills in when cells expire, where the reply that brought them did not say. */
final class RemainingTtls {
  private static final int CHUNK_CELLS = 512;
  private static final long CHUNK_BYTES = 1 << 20;

  private final Table table;
  private final Expiry expiry;
  private final int clusteringSize;
  private final TtlQuery query;

  /** One statement wrote the cells of a CQL row that have the same timestamp and time to live. */
  private record Write(List<Bytes> clustering, long timestamp, int ttlSeconds) {}

  RemainingTtls(SliceReader reader) {

    this.table = reader.table();
    this.expiry = reader.expiry();
    this.clusteringSize = table.columns(Role.CLUSTERING).size();
    this.query = new TtlQuery(reader);
  }

  Cursor<Cell> fillIn(Bytes key, Cursor<Cell> cells) {
    if (expiry.method() == Expiry.Method.NONE) {
      return cells;
    }
    return new Cursor<>() {
      private final Deque<Cell> ready = new ArrayDeque<>();
      private @Nullable Cell ahead;

      @Override
      public @Nullable Cell next() {
        if (ready.isEmpty()) {
          List<Cell> chunk = new ArrayList<>();
          long bytes = 0;
          ahead = ahead == null ? cells.next() : ahead;
          for (; ahead != null && belongsIn(chunk, bytes, ahead); ahead = cells.next()) {
            chunk.add(ahead);
            bytes += PlacedCell.weightBytes(ahead);
          }
          ready.addAll(chunk.stream().anyMatch(Expiry::isUnknown) ? resolve(key, chunk) : chunk);
        }
        return ready.poll();
      }

      @Override
      public void close() {
        cells.close();
      }
    };
  }

  /** A chunk ends between two CQL rows, unless that is far off. */
  private boolean belongsIn(List<Cell> chunk, long bytes, Cell cell) {
    return (chunk.size() < CHUNK_CELLS && bytes < CHUNK_BYTES)
        || (table.layout() == Layout.CQL
            && bytes < 2 * CHUNK_BYTES
            && clusteringOf(cell).equals(clusteringOf(chunk.get(chunk.size() - 1))));
  }

  private List<Cell> resolve(Bytes key, List<Cell> chunk) {
    Map<Bytes, Long> times =
        query.expiryTimes(key, chunk.stream().filter(Expiry::isUnknown).toList());
    if (table.layout() == Layout.CQL) {
      // CQL tells nothing of a row's marker or of a collection's elements.
      Map<Write, Long> byWrite = new HashMap<>();
      for (Cell cell : chunk) {
        Long time = times.get(cell.name());
        if (time != null) {
          byWrite.merge(writeOf(cell), time, Math::max);
        }
      }
      chunk.forEach(cell -> times.computeIfAbsent(cell.name(), name -> byWrite.get(writeOf(cell))));
    }
    return chunk.stream()
        .map(
            cell ->
                times.containsKey(cell.name())
                    ? cell.expiringAt(times.get(cell.name()))
                    : expiry.guess(cell))
        .toList();
  }

  private Write writeOf(Cell cell) {
    return new Write(clusteringOf(cell), cell.timestamp(), cell.ttlSeconds());
  }

  private List<Bytes> clusteringOf(Cell cell) {
    return Composites.split(cell.name()).stream().limit(clusteringSize).toList();
  }
}
