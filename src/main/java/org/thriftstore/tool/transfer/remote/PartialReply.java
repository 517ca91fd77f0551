package org.thriftstore.tool.transfer.remote;

import java.time.Clock;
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
  static final long BUDGET_BYTES = 4 << 20;

  /** What the reply held of one row. */
  static final class Part {
    final Bytes key;

    /** How many columns or super columns, with those that were not kept. */
    final int size;

    final List<Cell> cells = new ArrayList<>();
    long bytes;
    boolean isCut;

    private Part(Bytes key, int size) {
      this.key = key;
      this.size = size;
    }
  }

  private final @Nullable Bytes parent;
  private final Predicate<Cell> isWanted;
  private final List<Part> parts = new ArrayList<>();
  private long keptBytes;

  /** The cells get their whole names: {@code parent} is the super column that was asked for. */
  PartialReply(Clock clock, @Nullable Bytes parent, Predicate<Cell> isWanted) {
    super(clock);
    this.parent = parent;
    this.isWanted = isWanted;
  }

  @Override
  protected void row(Bytes key, int size) {
    parts.add(new Part(key, size));
  }

  @Override
  protected void cell(@Nullable Bytes superName, Cell shown) {
    Part part = parts.get(parts.size() - 1);
    Cell cell = ThriftNames.join(superName == null ? parent : superName, shown);
    long weight = PlacedCell.weightBytes(cell);
    part.bytes += weight;
    if (isWanted.test(cell)) {
      part.isCut = keptBytes > BUDGET_BYTES;
      if (!part.isCut) {
        part.cells.add(cell);
        keptBytes += weight;
      }
    }
  }

  List<Part> parts() {
    return parts;
  }

  /** The part of the one row that was asked for. */
  Part only(Bytes key) {
    return parts.isEmpty() ? new Part(key, 0) : parts.get(0);
  }

  /** How many to ask for next time, after that many bytes came of asking for {@code count}. */
  static int nextCount(int count, long bytes, int least, int greatest) {
    if (bytes > BUDGET_BYTES) {
      return Math.max(least, count / 4);
    }
    return bytes < BUDGET_BYTES / 4 && count < greatest
        ? Math.min(greatest, Math.max(1, count * 2))
        : count;
  }
}
