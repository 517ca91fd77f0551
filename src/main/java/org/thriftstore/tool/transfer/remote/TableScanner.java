package org.thriftstore.tool.transfer.remote;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.PlacedCell;

/**
 * Reads every live cell of a family in the server's order. Thrift limits a reply only by counts, so
 * these follow the sizes that were seen: they start low, rise while replies are small, and fall
 * when one is over a page's budget or the server's limit.
 */
public final class TableScanner {
  private static final int COLUMNS_PER_ROW = 128;
  private static final int MAX_ROWS = 256;
  private static final int MAX_SLICE_COUNT = 8192;

  /** A slice starts with the column that ended the one before. */
  private static final int MIN_SLICE_COUNT = 2;

  private final Remote server;
  private final RemoteTable table;
  private final Consumer<PlacedCell> receiver;

  /** The rows times the columns of a range call. At 0 it asks for keys alone. */
  private int rangeCells = COLUMNS_PER_ROW / 8;

  private int sliceCount = COLUMNS_PER_ROW / 8;
  private int subsliceCount = COLUMNS_PER_ROW;

  /** A place from which a scan can go on: a row, and a column or super column in it. */
  public record Position(Bytes key, Bytes name) {}

  TableScanner(Remote server, RemoteTable table, Consumer<PlacedCell> receiver) {
    this.server = server;
    this.table = table;
    this.receiver = receiver;
  }

  /** Scans from the start, or from a position, which is read again. */
  void scan(@Nullable Position from) {
    Bytes lastKey = Bytes.EMPTY;
    if (from != null) {
      lastKey = from.key();
      readRow(lastKey, from.name(), false);
    }
    for (Bytes before = null; !lastKey.equals(before); ) {
      before = lastKey;
      lastKey = readRowsAfter(lastKey);
    }
  }

  /** Returns the key of the last row that was read, which is {@code start} if there is no more. */
  private Bytes readRowsAfter(Bytes start) {
    while (true) {
      int columns = Math.min(rangeCells, COLUMNS_PER_ROW);
      Call<?> call =
          server.rangeCall(
              table,
              start,
              1 + Math.max(1, rangeCells / COLUMNS_PER_ROW),
              columns == 0 ? SlicePredicate.names(List.of()) : SlicePredicate.first(columns));
      PartialReply page;
      try {
        page = read(call, cell -> cell.key().equals(start), true);
      } catch (ThriftException e) {
        if (!e.isOverLimit() || rangeCells == 0) {
          throw e;
        }
        rangeCells /= 8;
        continue;
      }
      rangeCells = page.nextCount(rangeCells, 1, MAX_ROWS * COLUMNS_PER_ROW);
      Bytes lastKey = start;
      for (PartialReply.Row row : page.rows()) {
        if (!row.key.equals(start)) {
          Bytes lastName = deliver(row, Bytes.EMPTY);
          if (row.isCut || row.size >= columns || countsDeleted()) {
            readRow(row.key, lastName, true);
          }
          lastKey = row.key;
        }
      }
      return lastKey;
    }
  }

  /** Reads a row from a name on. If {@code isStartSeen}, that column itself is left out. */
  private void readRow(Bytes key, Bytes firstName, boolean isStartSeen) {
    Bytes start = firstName;
    boolean isSeen = isStartSeen;
    boolean unlimited = false;
    while (true) {
      int count = unlimited ? Integer.MAX_VALUE : sliceCount;
      PartialReply page;
      try {
        page = readSlice(key, null, start, isSeen, count);
      } catch (ThriftException e) {
        if (!e.isOverLimit() || (count == MIN_SLICE_COUNT && !table.isSuper())) {
          throw e;
        }
        if (count == MIN_SLICE_COUNT) {
          Bytes next =
              isSeen || start.isEmpty() ? new SuperNames(server, table).after(key, start) : start;
          if (next == null) {
            return;
          }
          readSuperColumn(key, next, Bytes.EMPTY);
          start = next;
          isSeen = true;
        }
        unlimited = false;
        sliceCount = Math.max(MIN_SLICE_COUNT, sliceCount / 8);
        continue;
      }
      if (page.rows().isEmpty()) {
        return;
      }
      PartialReply.Row row = page.rows().get(0);
      boolean hasMore = row.isCut || row.size >= count;
      if (hasMore) {
        sliceCount = page.nextCount(sliceCount, MIN_SLICE_COUNT, MAX_SLICE_COUNT);
      }
      start = deliver(row, start);
      isSeen = true;
      if (!hasMore && (unlimited || !countsDeleted())) {
        return;
      }
      unlimited = !hasMore;
    }
  }

  /** Reads the subcolumns after a name. */
  private void readSuperColumn(Bytes key, Bytes superName, Bytes lastName) {
    Bytes start = lastName;
    while (true) {
      int count = subsliceCount;
      PartialReply page;
      try {
        page = readSlice(key, superName, start, true, count);
      } catch (ThriftException e) {
        if (!e.isOverLimit() || count == MIN_SLICE_COUNT) {
          throw e;
        }
        subsliceCount = Math.max(MIN_SLICE_COUNT, count / 8);
        continue;
      }
      subsliceCount = page.nextCount(count, MIN_SLICE_COUNT, MAX_SLICE_COUNT);
      boolean hasMore = false;
      for (PartialReply.Row row : page.rows()) {
        for (PlacedCell subcolumn : row.cells) {
          start = subcolumn.cell().name();
          receiver.accept(new PlacedCell(key, superName, subcolumn.cell()));
        }
        hasMore = row.isCut || row.size >= count;
      }
      if (!hasMore) {
        return;
      }
    }
  }

  /**
   * Hands a row's cells on, with the rest of a super column that was cut; returns the last name.
   */
  private Bytes deliver(PartialReply.Row row, Bytes nameIfEmpty) {
    if (row.cells.isEmpty()) {
      return nameIfEmpty;
    }
    row.cells.forEach(receiver);
    PlacedCell last = row.cells.get(row.cells.size() - 1);
    Bytes superName = last.superName();
    if (row.isCut && superName != null) {
      readSuperColumn(row.key, superName, last.cell().name());
    }
    return last.outerName();
  }

  /**
   * Cassandra 0.6 counts a super column whose subcolumns are deleted, so a short slice is no end.
   */
  private boolean countsDeleted() {
    return server.isClassic() && table.isSuper();
  }

  private PartialReply readSlice(
      Bytes key, @Nullable Bytes superName, Bytes start, boolean isStartSeen, int count) {
    SlicePredicate range = SlicePredicate.range(start, Bytes.EMPTY, false, count);
    return read(
        server.slicesCall(table, List.of(key), superName, range),
        cell -> isStartSeen && cell.outerName().equals(start),
        false);
  }

  private PartialReply read(Call<?> call, Predicate<PlacedCell> isSeen, boolean isRange) {
    return server.retrying(
        table.keyspace(),
        client -> {
          PartialReply page = new PartialReply(isSeen);
          client.call(call, isRange ? page::readRange : page::readSlices);
          return page;
        });
  }
}
