package org.thriftstore.protocol.nativeproto;

import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.ASCII;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BIGINT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BLOB;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BOOLEAN;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.COUNTER;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DECIMAL;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DOUBLE;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.FLOAT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.INET;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.INT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TIMESTAMP;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TIMEUUID;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.UUID;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.VARCHAR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.VARINT;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.response.result.ColumnSpec;
import com.datastax.oss.protocol.internal.response.result.DefaultRows;
import com.datastax.oss.protocol.internal.response.result.RawType;
import com.datastax.oss.protocol.internal.response.result.RowsMetadata;
import com.datastax.oss.protocol.internal.response.result.SchemaChange;
import com.datastax.oss.protocol.internal.response.result.SetKeyspace;
import com.google.common.collect.ImmutableMap;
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
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.tuple.TupleType;

/** The engine's results as the protocol's messages. */
final class Results {
  private static final ImmutableMap<DataType, Integer> TYPE_CODES =
      ImmutableMap.<DataType, Integer>builder()
          .put(Types.ASCII, ASCII)
          .put(Types.LONG, BIGINT)
          .put(Types.BYTES, BLOB)
          .put(Types.BOOLEAN, BOOLEAN)
          .put(Types.COUNTER, COUNTER)
          .put(Types.DECIMAL, DECIMAL)
          .put(Types.DOUBLE, DOUBLE)
          .put(Types.FLOAT, FLOAT)
          .put(Types.INET, INET)
          .put(Types.INT32, INT)
          .put(Types.TIMESTAMP, TIMESTAMP)
          .put(Types.DATE, TIMESTAMP)
          .put(Types.TIME_UUID, TIMEUUID)
          .put(Types.UUID, UUID)
          .put(Types.UTF8, VARCHAR)
          .put(Types.INTEGER, VARINT)
          .buildOrThrow();

  private Results() {}

  static Message of(Result result) {
    if (result instanceof Result.Rows rows) {
      return rows(rows);
    }
    if (result instanceof Result.KeyspaceSet set) {
      return new SetKeyspace(set.keyspace());
    }
    if (result instanceof Result.SchemaChanged changed) {
      org.thriftstore.db.SchemaChange change = changed.change();
      return new SchemaChange(
          change.kind().name(),
          target(change.table()),
          change.keyspace(),
          change.table(),
          List.of());
    }
    return com.datastax.oss.protocol.internal.response.result.Void.INSTANCE;
  }

  static Message of(Prepared prepared) {
    return new com.datastax.oss.protocol.internal.response.result.Prepared(
        prepared.id().toArray(),
        null,
        new RowsMetadata(
            specs(prepared.markers()), null, Ints.toArray(prepared.partitionKeyMarkers()), null),
        prepared.resultColumns().isEmpty()
            ? new RowsMetadata(0, null, null, null)
            : new RowsMetadata(specs(prepared.resultColumns()), null, null, null));
  }

  static String target(@Nullable String table) {
    return table == null
        ? ProtocolConstants.SchemaChangeTarget.KEYSPACE
        : ProtocolConstants.SchemaChangeTarget.TABLE;
  }

  /**
   * The columns are described even if the client asked to skip that. Before version 5 a driver
   * keeps the columns that it first prepared, and would misread {@code SELECT *} after an ALTER.
   */
  private static Message rows(Result.Rows rows) {
    Queue<List<@Nullable ByteBuffer>> data = new ArrayDeque<>(rows.rows().size());
    for (List<@Nullable Bytes> row : rows.rows()) {
      data.add(new BufferView(row));
    }
    return new DefaultRows(
        new RowsMetadata(specs(rows.columns()), buffer(rows.pagingState()), null, null), data);
  }

  private static @Nullable ByteBuffer buffer(@Nullable Bytes value) {
    return value == null ? null : ByteBuffer.wrap(value.array(), value.offset(), value.length());
  }

  private static List<ColumnSpec> specs(List<org.thriftstore.cql.ColumnSpec> columns) {
    List<ColumnSpec> specs = new ArrayList<>(columns.size());
    for (org.thriftstore.cql.ColumnSpec column : columns) {
      specs.add(
          new ColumnSpec(
              column.keyspace(),
              column.table(),
              column.name(),
              specs.size(),
              rawType(column.type())));
    }
    return specs;
  }

  private static RawType rawType(DataType declared) {
    DataType type = declared.unreversed();
    if (type instanceof CollectionType collection) {
      return switch (collection.kind()) {
        case SET -> new RawType.RawSet(rawType(collection.nameType()));
        case LIST -> new RawType.RawList(rawType(collection.valueType()));
        case MAP ->
            new RawType.RawMap(rawType(collection.nameType()), rawType(collection.valueType()));
      };
    }
    if (type instanceof TupleType tuple) {
      return new RawType.RawTuple(tuple.fieldTypes().stream().map(Results::rawType).toList());
    }
    Integer code = TYPE_CODES.get(type);
    return code == null
        ? new RawType.RawCustom(type.className())
        : requireNonNull(RawType.PRIMITIVES.get(code));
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
