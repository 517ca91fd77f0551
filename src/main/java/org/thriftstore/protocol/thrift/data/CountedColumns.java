package org.thriftstore.protocol.thrift.data;

import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** Writes nothing for a read that only counts, but still pays for the values that it loads. */
record CountedColumns(WireWriter out) implements ColumnSink {
  @Override
  public void expectValue(int bytes) {
    out.expectValue(bytes);
  }

  @Override
  public void column(Bytes name, Cell cell) {}

  @Override
  public void beginSuperColumn(Bytes name) {}

  @Override
  public void subcolumn(Bytes name, Cell cell) {}

  @Override
  public void endSuperColumn(boolean cameReversed) {}
}
