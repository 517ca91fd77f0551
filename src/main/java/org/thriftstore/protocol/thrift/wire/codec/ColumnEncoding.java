package org.thriftstore.protocol.thrift.wire.codec;

import org.apache.thrift.protocol.TType;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;

/**
 * Writes the structs of a read's result straight from cells. A classic reader skips the fields that
 * it does not know, so one encoding serves both generations.
 */
public final class ColumnEncoding {
  private static final int COLUMN_FIELD = 1;
  private static final int SUPER_COLUMN_FIELD = 2;
  private static final int COUNTER_COLUMN_FIELD = 3;
  private static final int COUNTER_SUPER_COLUMN_FIELD = 4;

  private ColumnEncoding() {}

  /** A {@link ColumnOrSuperColumn} that holds a column or a counter column. */
  public static void wrappedColumn(WireWriter out, Bytes name, Cell cell, boolean counter) {
    out.beginField(TType.STRUCT, counter ? COUNTER_COLUMN_FIELD : COLUMN_FIELD);
    column(out, name, cell, counter);
    out.endStruct();
  }

  /** A bare {@link Column} or {@link CounterColumn}, as a super column holds them. */
  public static void column(WireWriter out, Bytes name, Cell cell, boolean counter) {
    out.beginField(TType.STRING, 1);
    out.writeBinary(name);
    if (counter) {
      out.beginField(TType.I64, 2);
      out.writeLong(cell.value().longAt(0));
    } else {
      out.beginField(TType.STRING, 2);
      out.writeBinary(cell.value());
      out.beginField(TType.I64, 3);
      out.writeLong(cell.timestamp());
      if (cell.expires()) {
        out.beginField(TType.I32, 4);
        out.writeInt(cell.ttlSeconds());
        if (cell.ttlBeforeCopySeconds() > 0) {
          out.beginField(TType.I32, Column.TTL_BEFORE_COPY_FIELD);
          out.writeInt(cell.ttlBeforeCopySeconds());
        }
      }
    }
    out.endStruct();
  }

  /** Adds {@link Column#ttlLeft} to the column that was just written, wrapped or bare. */
  public static void addTtlLeft(WireWriter out, boolean wrapped, int seconds) {
    out.truncate(out.length() - (wrapped ? 2 : 1));
    out.beginField(TType.I32, Column.TTL_LEFT_FIELD);
    out.writeInt(seconds);
    out.endStruct();
    if (wrapped) {
      out.endStruct();
    }
  }

  /**
   * Starts a {@link ColumnOrSuperColumn} that holds a super column, whose bare columns come next.
   *
   * @return the mark for {@link #endSuperColumn}
   */
  public static int beginSuperColumn(WireWriter out, Bytes name, boolean counter) {
    out.beginField(TType.STRUCT, counter ? COUNTER_SUPER_COLUMN_FIELD : SUPER_COLUMN_FIELD);
    return beginNamedList(out, name);
  }

  public static void endSuperColumn(WireWriter out, int mark, int columnCount) {
    out.endContainer(mark, columnCount);
    out.endStruct();
    out.endStruct();
  }

  /**
   * Starts a {@link KeySlice}, whose wrapped columns come next, or a {@link CqlRow}, whose bare
   * ones do.
   *
   * @return the mark for {@link #endRow}
   */
  public static int beginRow(WireWriter out, Bytes key) {
    return beginNamedList(out, key);
  }

  public static void endRow(WireWriter out, int mark, int columnCount) {
    out.endContainer(mark, columnCount);
    out.endStruct();
  }

  private static int beginNamedList(WireWriter out, Bytes name) {
    out.beginField(TType.STRING, 1);
    out.writeBinary(name);
    out.beginField(TType.LIST, 2);
    return out.beginList(TType.STRUCT);
  }
}
