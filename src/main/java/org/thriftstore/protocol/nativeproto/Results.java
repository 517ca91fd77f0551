package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.response.result.ColumnSpec;
import com.datastax.oss.protocol.internal.response.result.DefaultRows;
import com.datastax.oss.protocol.internal.response.result.RowsMetadata;
import com.datastax.oss.protocol.internal.response.result.SchemaChange;
import com.datastax.oss.protocol.internal.response.result.SetKeyspace;
import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.Prepared;
import org.thriftstore.cql.Result;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;

/** The engine's results as the protocol's messages. */
final class Results {

  private Results() {}

  static Message of(Result result, int version) {
    if (result instanceof Result.Rows rows) {
      return rows(rows, version);
    }
    if (result instanceof Result.KeyspaceSet set) {
      return new SetKeyspace(set.keyspace());
    }
    if (result instanceof Result.SchemaChanged changed) {
      org.thriftstore.db.SchemaChange change = changed.change();
      return new SchemaChange(
          change.kind().name(), target(change), change.keyspace(), change.table(), List.of());
    }
    return com.datastax.oss.protocol.internal.response.result.Void.INSTANCE;
  }

  static Message of(Prepared prepared, int version) {
    return new com.datastax.oss.protocol.internal.response.result.Prepared(
        prepared.id().toArray(),
        null,
        new RowsMetadata(
            specs(prepared.markers(), version),
            null,
            Ints.toArray(prepared.partitionKeyMarkers()),
            null),
        prepared.resultColumns().isEmpty()
            ? new RowsMetadata(0, null, null, null)
            : new RowsMetadata(specs(prepared.resultColumns(), version), null, null, null));
  }

  static String target(org.thriftstore.db.SchemaChange change) {
    if (change.isType()) {
      return ProtocolConstants.SchemaChangeTarget.TYPE;
    }
    return change.table() == null
        ? ProtocolConstants.SchemaChangeTarget.KEYSPACE
        : ProtocolConstants.SchemaChangeTarget.TABLE;
  }

  /**
   * The columns are described even if the client asked to skip that. Before version 5 a driver
   * keeps the columns that it first prepared, and would misread {@code SELECT *} after an ALTER.
   */
  private static Message rows(Result.Rows rows, int version) {
    Queue<List<@Nullable ByteBuffer>> data = new ArrayDeque<>(rows.rows().size());
    for (List<@Nullable Bytes> row : rows.rows()) {
      data.add(new BufferView(Header.isEarly(version) ? withShortLengths(row, rows) : row));
    }
    return new DefaultRows(
        new RowsMetadata(specs(rows.columns(), version), buffer(rows.pagingState()), null, null),
        data);
  }

  /** Before version 3 a driver reads any collection by lengths of two bytes, even a frozen one. */
  private static List<@Nullable Bytes> withShortLengths(
      List<@Nullable Bytes> row, Result.Rows rows) {
    List<@Nullable Bytes> values = new ArrayList<>(row);
    for (int i = 0; i < values.size(); i++) {
      Bytes value = values.get(i);
      if (value != null
          && !value.isEmpty()
          && rows.columns().get(i).type().unreversed() instanceof CollectionType type
          && !type.isMultiCell()) {
        values.set(
            i, CollectionFormat.THRIFT.pack(CollectionFormat.NATIVE.unpack(value, type), type));
      }
    }
    return values;
  }

  private static @Nullable ByteBuffer buffer(@Nullable Bytes value) {
    return value == null ? null : ByteBuffer.wrap(value.array(), value.offset(), value.length());
  }

  private static List<ColumnSpec> specs(List<org.thriftstore.cql.ColumnSpec> columns, int version) {
    List<ColumnSpec> specs = new ArrayList<>(columns.size());
    for (org.thriftstore.cql.ColumnSpec column : columns) {
      specs.add(
          new ColumnSpec(
              column.keyspace(),
              column.table(),
              column.name(),
              specs.size(),
              TypeCodes.of(column.type(), version)));
    }
    return specs;
  }

  /** Wraps each value only while it is written, so that a page is not held twice. */
  private static final class BufferView extends AbstractList<@Nullable ByteBuffer> {
    private final List<@Nullable Bytes> row;

    BufferView(List<@Nullable Bytes> row) {
      this.row = row;
    }

    @Override
    public @Nullable ByteBuffer get(int index) {
      return buffer(row.get(index));
    }

    @Override
    public int size() {
      return row.size();
    }
  }
}
