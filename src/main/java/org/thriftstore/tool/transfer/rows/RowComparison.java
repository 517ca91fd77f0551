package org.thriftstore.tool.transfer.rows;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;

/**
 * Compares rows on two sides, in bounded memory, by walking both in the order of their names.
 *
 * <p>A server may order names otherwise than we do: it has a comparator of its own, or an older
 * version of one. A cell would then pass for missing in one place and for surplus in another. So
 * unmatched cells are held until the row ends, or until both sides are known to be in order.
 */
public final class RowComparison {
  /** How much two sides' times of expiry may differ: each was reckoned across a network. */
  static final int EXPIRY_MARGIN_SECONDS = 10;

  private static final long MAX_HELD_BYTES = 4 << 20;

  private final TableRows source;
  private final TableRows target;
  private final Clock clock;

  public RowComparison(TableRows source, TableRows target, Clock clock) {
    this.source = source;
    this.target = target;
    this.clock = clock;
  }

  /**
   * Compares the rows of these distinct keys.
   *
   * @param sourceCells is given each cell of the source, and a row's first before its differences
   * @throws OperatorException if a row has too many differences to hold, and is not in order
   */
  public void compare(
      List<Bytes> keys, Consumer<PlacedCell> sourceCells, Consumer<Difference> differences) {
    try (Cursor<Row> sourceRows = source.read(keys);
        Cursor<Row> targetRows = target.read(keys)) {
      for (Bytes key : keys) {
        Cursor<Cell> observed =
            requireNonNull(sourceRows.next())
                .cells()
                .map(
                    cell -> {
                      sourceCells.accept(new PlacedCell(key, cell));
                      return cell;
                    });
        new Walk(key, differences).run(observed, requireNonNull(targetRows.next()).cells());
      }
    }
  }

  /** Those of the keys under which the source has no cell. */
  public List<Bytes> absentFromSource(List<Bytes> keys) {
    List<Bytes> absent = new ArrayList<>();
    try (Cursor<Row> rows = source.read(keys)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        if (row.cells().next() == null) {
          absent.add(row.key());
        }
      }
    }
    return absent;
  }

  /** Either comparator may lack a collection that the other has, and 0.6 checked few names. */
  private int order(Cell left, Cell right) {
    if (left.name().equals(right.name())) {
      return 0;
    }
    for (TableRows side : List.of(source, target)) {
      try {
        return side.table().comparator().compare(left.name(), right.name());
      } catch (RequestException | IndexOutOfBoundsException e) {
        // The other may know better.
      }
    }
    return left.name().compareTo(right.name());
  }

  private boolean isSame(Cell original, Cell copy) {
    return original.value().equals(copy.value())
        && (source.table().isCounter()
            || (original.timestamp() == copy.timestamp() && expireAlike(original, copy)));
  }

  /** A side that cannot tell a remainder still tells a time to live, which is at least that. */
  private boolean expireAlike(Cell original, Cell copy) {
    if (!original.expires() || !copy.expires()) {
      return original.expires() == copy.expires();
    }
    if (Expiry.isUnknown(original)) {
      return isAtMost(original.ttlSeconds(), copy.ttlSeconds())
          && isAtMost(leftSeconds(copy), original.ttlSeconds());
    }
    if (Expiry.isUnknown(copy)) {
      return isAtMost(leftSeconds(original), copy.ttlSeconds())
          && isAtMost(copy.ttlSeconds(), original.firstTtlSeconds());
    }
    return isAtMost(Math.abs(original.expiresAtSeconds() - copy.expiresAtSeconds()), 0);
  }

  private static boolean isAtMost(long seconds, long bound) {
    return seconds <= bound + EXPIRY_MARGIN_SECONDS;
  }

  private long leftSeconds(Cell cell) {
    return Expiry.isUnknown(cell)
        ? cell.ttlSeconds()
        : cell.expiresAtSeconds() - clock.instant().getEpochSecond();
  }

  /** The comparison of one row. */
  private final class Walk {
    private final Bytes key;
    private final Consumer<Difference> differences;
    private final Map<Bytes, Difference> held = new LinkedHashMap<>();
    private long heldBytes;
    private boolean isInOrder;

    Walk(Bytes key, Consumer<Difference> differences) {
      this.key = key;
      this.differences = differences;
    }

    void run(Cursor<Cell> originals, Cursor<Cell> copies) {
      Cell original = originals.next();
      Cell copy = copies.next();
      while (original != null || copy != null) {
        int order = original == null ? 1 : copy == null ? -1 : order(original, copy);
        boolean isFinal = order == 0 || isInOrder || original == null || copy == null;
        note(order <= 0 ? original : null, order >= 0 ? copy : null, isFinal);
        original = order <= 0 ? originals.next() : original;
        copy = order >= 0 ? copies.next() : copy;
      }
      release();
    }

    private void note(@Nullable Cell original, @Nullable Cell copy, boolean isFinal) {
      Difference found = differenceOf(original, copy);
      Difference earlier = held.isEmpty() ? null : held.remove(found.cell().name());
      if (earlier != null) {
        heldBytes -= PlacedCell.weightBytes(earlier.cell());
        emit(
            differenceOf(
                original == null ? earlier.source() : original,
                copy == null ? earlier.target() : copy));
      } else if (isFinal) {
        emit(found);
      } else {
        held.put(found.cell().name(), found);
        heldBytes += PlacedCell.weightBytes(found.cell());
        if (heldBytes > MAX_HELD_BYTES) {
          requireOrder(source);
          requireOrder(target);
          isInOrder = true;
          release();
        }
      }
    }

    private Difference differenceOf(@Nullable Cell original, @Nullable Cell copy) {
      Cell only = original == null ? copy : copy == null ? original : null;
      return new Difference(
          key, original, copy, only != null && only.expires() && isAtMost(leftSeconds(only), 0));
    }

    private void emit(Difference found) {
      if (found.source() == null
          || found.target() == null
          || !isSame(found.source(), found.target())) {
        differences.accept(found);
      }
    }

    private void release() {
      held.values().forEach(differences);
      held.clear();
    }

    private void requireOrder(TableRows side) {
      try (Cursor<Cell> cells = side.read(key, Bytes.EMPTY)) {
        for (Cell last = cells.next(), cell;
            last != null && (cell = cells.next()) != null;
            last = cell) {
          if (order(last, cell) >= 0) {
            Table table = source.table();
            throw new OperatorException(
                "Row %s of %s cannot be compared: it differs widely, and one side does not keep it in the order of %s"
                    .formatted(
                        CellTypes.format(table.keyType(), key),
                        table.qualifiedName(),
                        table.comparator().shortName()));
          }
        }
      }
    }
  }
}
