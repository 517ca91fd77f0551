package org.thriftstore.tool.bench;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/**
 * The rows of one table of a benchmark. Each value is text that follows from its row and column, so
 * any reply can be checked.
 */
final class Dataset {
  static final int MAX_NUMBER = 99_999_999;
  static final int RECORD_FIELD_BYTES = 100;

  private static final int DIGITS = 8;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final String table;
  private final int rows;
  private final int columns;
  private final int valueBytes;
  private final Prose prose;
  private final AtomicInteger addedRows = new AtomicInteger();

  /** The wide rows. */
  Dataset(BenchPlan plan) {
    this(
        Calls.WIDE,
        plan.rows(),
        plan.columns(),
        plan.valueBytes(),
        new Prose(Math.max(plan.valueBytes(), RECORD_FIELD_BYTES)));
  }

  private Dataset(String table, int rows, int columns, int valueBytes, Prose prose) {
    this.table = table;
    this.rows = rows;
    this.columns = columns;
    this.valueBytes = valueBytes;
    this.prose = prose;
  }

  /** So many rows of ten fields, from the same text. */
  Dataset records(int count) {
    return new Dataset(Calls.RECORDS, count, Workload.COLUMNS_PER_ROW, RECORD_FIELD_BYTES, prose);
  }

  /** Rows of one such column, of which there are none at first. */
  Dataset fresh() {
    return new Dataset(Calls.FRESH, 0, 1, valueBytes, prose);
  }

  String table() {
    return table;
  }

  /** A row that nobody has written, until the labels run out. */
  int newRow() {
    return rows + Math.floorMod(addedRows.getAndIncrement(), MAX_NUMBER + 1 - rows);
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  Bytes value(int row, int column) {
    return prose.at(((row * GOLDEN_RATIO) >>> Byte.SIZE) + column * valueBytes, valueBytes);
  }

  /** A row's cells, counted from that column. */
  IntFunction<Cell> cells(int row, int firstColumn, long timestamp) {
    return i -> new Cell(label(firstColumn + i), value(row, firstColumn + i), timestamp);
  }

  /** The key of that row, or the name of that column: its number in eight digits. */
  static Bytes label(int number) {
    byte[] digits = new byte[DIGITS];
    int rest = number;
    for (int i = DIGITS - 1; i >= 0; i--) {
      digits[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    return Bytes.wrap(digits);
  }

  /** The reverse of {@link #label}, or -1 for what is no label. */
  static int numberOf(Bytes label) {
    if (label.length() != DIGITS) {
      return -1;
    }
    int number = 0;
    for (int i = 0; i < DIGITS; i++) {
      int digit = label.byteAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = 10 * number + digit;
    }
    return number;
  }
}
