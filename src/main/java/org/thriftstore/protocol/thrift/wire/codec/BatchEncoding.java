package org.thriftstore.protocol.thrift.wire.codec;

import java.util.function.IntFunction;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;

/** Writes the arguments of a {@code batch_mutate} on one row straight from cells. */
public final class BatchEncoding {
  private BatchEncoding() {}

  /**
   * Writes them at consistency level ONE.
   *
   * @param keyspace for the classic call, or null for the modern one
   */
  public static void writeArguments(
      WireWriter out,
      @Nullable String keyspace,
      Bytes key,
      String family,
      int count,
      IntFunction<Cell> cells) {
    int field = 1;
    if (keyspace != null) {
      out.beginField(TType.STRING, field++);
      out.writeString(keyspace);
    }
    out.beginField(TType.MAP, field++);
    out.endContainer(out.beginMap(TType.STRING, TType.MAP), 1);
    out.writeBinary(key);
    out.endContainer(out.beginMap(TType.STRING, TType.LIST), 1);
    out.writeString(family);
    out.endContainer(out.beginList(TType.STRUCT), count);
    for (int i = 0; i < count; i++) {
      Cell cell = cells.apply(i);
      out.beginField(TType.STRUCT, 1);
      ColumnEncoding.wrappedColumn(out, cell.name(), cell, false);
      out.endStruct();
    }
    out.beginField(TType.I32, field);
    out.writeInt(ConsistencyLevel.ONE.number());
    out.endStruct();
  }
}
