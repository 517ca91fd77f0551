package org.thriftstore.tool.transfer.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.tool.client.CellStream;
import org.thriftstore.tool.transfer.PlacedCell;

/** The start of a reply, up to a budget of bytes. The rest is dropped, to be asked for again. */
final class PartialReply extends CellStream {
  private static final long BUDGET_BYTES = 4 << 20;

  /** What was kept of one row. */
  static final class Row {
    final Bytes key;
    final List<PlacedCell> cells = new ArrayList<>();

    /** How many columns or super columns the reply held. */
    final int size;

    boolean isCut;

    private Row(Bytes key, int size) {
      this.key = key;
      this.size = size;
    }
  }

  private final Predicate<PlacedCell> isSeen;
  private final List<Row> rows = new ArrayList<>();
  private long bytes;
  private boolean isCut;

  /** Thrift's ranges include their start, so a reply begins with what {@code isSeen} drops. */
  PartialReply(Predicate<PlacedCell> isSeen) {
    this.isSeen = isSeen;
  }

  @Override
  protected void row(Bytes key, int size) {
    isCut |= bytes > BUDGET_BYTES && rows.size() > 1;
    if (!isCut) {
      rows.add(new Row(key, size));
      bytes += key.length();
    }
  }

  @Override
  protected void cell(@Nullable Bytes superName, Cell cell) {
    if (isCut) {
      return;
    }
    Row row = rows.get(rows.size() - 1);
    PlacedCell placed = new PlacedCell(row.key, superName, cell);
    if (bytes > BUDGET_BYTES) {
      isCut = true;
      row.isCut = true;
    } else if (!isSeen.test(placed)) {
      row.cells.add(placed);
      bytes += placed.weightBytes();
    }
  }

  List<Row> rows() {
    return rows;
  }

  /** How many to ask for next time, after this came of asking for {@code count}. */
  int nextCount(int count, int least, int greatest) {
    if (isCut) {
      return Math.max(least, count / 4);
    }
    return bytes < BUDGET_BYTES / 4 ? Math.min(greatest, Math.max(1, count * 2)) : count;
  }
}
