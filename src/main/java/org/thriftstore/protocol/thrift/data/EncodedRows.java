package org.thriftstore.protocol.thrift.data;

import java.time.Instant;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.db.columns.RowSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.codec.ColumnEncoding;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** Writes rows into a reply, as the list or map that a call returns. */
final class EncodedRows implements RowSink {
  /** What stands for a row. */
  enum Shape {
    /** A KeySlice in a list. */
    KEY_SLICE,
    /** A map entry of its key and its columns. */
    COLUMNS,
    /** A map entry of its key and its only column, which is an empty struct if it has none. */
    ONE_COLUMN,
    /** A map entry of its key and its number of columns. */
    COUNT
  }

  private final Shape shape;
  private final WireWriter out;
  private final ColumnSink columns;
  private final int containerMark;
  private int rowCount;
  private int rowStart;
  private int rowMark;

  EncodedRows(Reply reply, Shape shape, boolean counters, @Nullable Instant ttlLeftAt) {
    this.shape = shape;
    this.out = reply.begin(shape == Shape.KEY_SLICE ? TType.LIST : TType.MAP);
    this.columns =
        shape == Shape.COUNT
            ? new CountedColumns(out)
            : new EncodedColumns(out, counters, ttlLeftAt);
    this.containerMark =
        switch (shape) {
          case KEY_SLICE -> out.beginList(TType.STRUCT);
          case COLUMNS -> out.beginMap(TType.STRING, TType.LIST);
          case ONE_COLUMN -> out.beginMap(TType.STRING, TType.STRUCT);
          case COUNT -> out.beginMap(TType.STRING, TType.I32);
        };
  }

  @Override
  public void expectValue(int bytes) {
    out.expectValue(bytes);
  }

  @Override
  public ColumnSink beginRow(Bytes key) {
    rowStart = out.length();
    if (shape == Shape.KEY_SLICE) {
      rowMark = ColumnEncoding.beginRow(out, key);
    } else {
      out.writeBinary(key);
      if (shape == Shape.COLUMNS) {
        rowMark = out.beginList(TType.STRUCT);
      }
    }
    return columns;
  }

  @Override
  public void endRow(int columnCount) {
    switch (shape) {
      case KEY_SLICE -> ColumnEncoding.endRow(out, rowMark, columnCount);
      case COLUMNS -> out.endContainer(rowMark, columnCount);
      case COUNT -> out.writeInt(columnCount);
      case ONE_COLUMN -> {
        if (columnCount == 0) {
          out.endStruct();
        }
      }
    }
    rowCount++;
  }

  @Override
  public void abandonRow() {
    out.truncate(rowStart);
  }

  void finish() {
    out.endContainer(containerMark, rowCount);
  }
}
