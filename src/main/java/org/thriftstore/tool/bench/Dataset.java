package org.thriftstore.tool.bench;

import java.util.Random;
import java.util.function.IntFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/**
 * The rows of a benchmark. Each value follows from its row and column, so any reply can be checked.
 */
final class Dataset {
  static final int MAX_NUMBER = 99_999_999;

  private static final int DIGITS = 8;
  private static final int VALUE_STARTS = 1 << 14;

  private final int rows;
  private final int columns;
  private final int valueBytes;
  private final Bytes noise;

  Dataset(BenchPlan plan) {
    rows = plan.rows();
    columns = plan.columns();
    valueBytes = plan.valueBytes();
    byte[] random = new byte[VALUE_STARTS + valueBytes];
    new Random(1).nextBytes(random);
    noise = Bytes.wrap(random);
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  Bytes value(int row, int column) {
    int start = (row * 7919 + column * 61) & (VALUE_STARTS - 1);
    return noise.slice(start, start + valueBytes);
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
