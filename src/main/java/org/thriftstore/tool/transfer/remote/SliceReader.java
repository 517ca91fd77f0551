package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.transfer.Expiry;

/** Makes the calls that read one table, in either generation. */
record SliceReader(Remote server, Table table, Expiry expiry) {
  /** The sizes of that many rows from a key on, in the server's order. No cell is kept. */
  PartialReply measureRange(KeyRange range, SlicePredicate columns) {
    ColumnParent parent = new ColumnParent(table.name());
    return read(
        server.isClassic()
            ? new ClassicCall.GetRangeSlice(
                table.keyspace(),
                parent,
                columns,
                requireNonNull(range.startKey()),
                Bytes.EMPTY,
                range.count(),
                server.level())
            : new ModernCall.GetRangeSlices(parent, columns, range, server.level()),
        null,
        cell -> false,
        true);
  }

  /** A slice of each of these rows, or of one super column in each. */
  PartialReply slices(
      List<Bytes> keys,
      @Nullable Bytes superName,
      SlicePredicate columns,
      Predicate<Cell> isWanted) {
    ColumnParent parent = new ColumnParent(table.name(), superName);
    return read(
        server.isClassic()
            ? new ClassicCall.MultigetSlice(table.keyspace(), keys, parent, columns, server.level())
            : new ModernCall.MultigetSlice(
                keys,
                parent,
                expiry.method() == Expiry.Method.NONE ? columns : columns.askingTtlLeft(),
                server.level()),
        superName,
        isWanted,
        false);
  }

  boolean has(Bytes key, Bytes cellName) {
    ThriftNames names = ThriftNames.of(table, cellName);
    // Cassandra 3 finds a CQL table's cells by range alone, and then gives their whole CQL row.
    SlicePredicate only =
        SlicePredicate.range(names.name(), names.name(), false, Integer.MAX_VALUE);
    return !slices(List.of(key), names.parent(), only, cell -> cell.name().equals(cellName))
        .only(key)
        .cells
        .isEmpty();
  }

  private PartialReply read(
      Call<?> call, @Nullable Bytes parent, Predicate<Cell> isWanted, boolean isRange) {
    return server.retrying(
        table.keyspace(),
        client -> {
          PartialReply reply = new PartialReply(expiry.clock(), parent, isWanted);
          client.call(call, isRange ? reply::readRange : reply::readSlices);
          return reply;
        });
  }
}
