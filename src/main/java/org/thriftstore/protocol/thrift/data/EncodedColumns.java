package org.thriftstore.protocol.thrift.data;

import com.google.common.primitives.Ints;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.codec.ColumnEncoding;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** Writes each column or super column into a reply, as a ColumnOrSuperColumn. */
final class EncodedColumns implements ColumnSink {
  private static final int[] NO_STARTS = {};

  private final WireWriter out;
  private final boolean counters;
  private final @Nullable Instant ttlLeftAt;
  private int superColumnMark;
  private int subcolumnCount;
  private int[] subcolumnStarts = NO_STARTS;

  /** With {@code ttlLeftAt}, each expiring column tells how long it has left at that time. */
  EncodedColumns(WireWriter out, boolean counters, @Nullable Instant ttlLeftAt) {
    this.ttlLeftAt = ttlLeftAt;
    this.out = out;
    this.counters = counters;
  }

  @Override
  public void expectValue(int bytes) {
    out.expectValue(bytes);
  }

  @Override
  public void column(Bytes name, Cell cell) {
    ColumnEncoding.wrappedColumn(out, name, cell, counters);
    tellTtlLeft(cell, true);
  }

  @Override
  public void beginSuperColumn(Bytes name) {
    superColumnMark = ColumnEncoding.beginSuperColumn(out, name, counters);
    subcolumnCount = 0;
  }

  @Override
  public void subcolumn(Bytes name, Cell cell) {
    if (subcolumnCount == subcolumnStarts.length) {
      subcolumnStarts = Arrays.copyOf(subcolumnStarts, 2 * subcolumnCount + 16);
    }
    subcolumnStarts[subcolumnCount++] = out.length();
    ColumnEncoding.column(out, name, cell, counters);
    tellTtlLeft(cell, false);
  }

  private void tellTtlLeft(Cell cell, boolean wrapped) {
    if (ttlLeftAt != null && cell.expiresAtSeconds() != 0) {
      long left = cell.expiresAtSeconds() - ttlLeftAt.getEpochSecond();
      ColumnEncoding.addTtlLeft(out, wrapped, Ints.saturatedCast(left));
    }
  }

  @Override
  public void endSuperColumn(boolean cameReversed) {
    if (cameReversed && subcolumnCount > 1) {
      reverseSubcolumns();
    }
    ColumnEncoding.endSuperColumn(out, superColumnMark, subcolumnCount);
  }

  /** Turning them round in the reply, and not before, keeps them under the reply's limit. */
  private void reverseSubcolumns() {
    int base = subcolumnStarts[0];
    Bytes encoded = Bytes.wrap(out.view().slice(base, out.length()).toArray());
    out.truncate(base);
    int end = encoded.length();
    for (int i = subcolumnCount - 1; i >= 0; i--) {
      int start = subcolumnStarts[i] - base;
      out.writeEncoded(encoded.slice(start, end));
      end = start;
    }
  }
}
