package org.thriftstore.tool.transfer;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** Writes and reads test data by plain Thrift calls, apart from the code under test. */
public final class Loader implements AutoCloseable {
  private final ThriftClient client;

  public Loader(ThriftEndpoint server, String keyspace) {
    client = server.connect(keyspace);
  }

  /** A column whose name, timestamp and value all show its number. */
  public static Column column(int number) {
    return new Column(Bytes.ofLong(number), Bytes.utf8("value " + number), 1000L + number);
  }

  public static ColumnOrSuperColumn plain(int number) {
    return ColumnOrSuperColumn.of(column(number));
  }

  public static ColumnOrSuperColumn inSuper(int superNumber, Column column) {
    return ColumnOrSuperColumn.of(new SuperColumn(Bytes.ofLong(superNumber), List.of(column)));
  }

  /** Its total is its number less 1, so that -1 and 0 are among the totals. */
  public static ColumnOrSuperColumn counter(int number) {
    return ColumnOrSuperColumn.of(new CounterColumn(Bytes.ofLong(number), number - 1));
  }

  public static ColumnOrSuperColumn superCounter(int number) {
    return ColumnOrSuperColumn.of(
        new CounterSuperColumn(Bytes.ofLong(number / 3), List.of(counter(number).counterColumn())));
  }

  public void fill(String table, String key, int count, IntFunction<ColumnOrSuperColumn> columns) {
    Iterable<Mutation> all =
        () -> IntStream.range(0, count).mapToObj(columns).map(Mutation::of).iterator();
    for (List<Mutation> batch : Iterables.partition(all, 2000)) {
      client.call(
          new ModernCall.BatchMutate(
              Map.of(Bytes.utf8(key), Map.of(table, batch)), ConsistencyLevel.ONE));
    }
  }

  /** Deletes the columns that {@link #column} makes of these numbers. */
  public void delete(String table, String key, IntStream numbers) {
    Deletion deletion =
        new Deletion(
            1_000_000L, null, SlicePredicate.names(numbers.mapToObj(Bytes::ofLong).toList()));
    client.call(
        new ModernCall.BatchMutate(
            Map.of(Bytes.utf8(key), Map.of(table, List.of(Mutation.of(deletion)))),
            ConsistencyLevel.ONE));
  }

  public void put(String table, String key, Column column) {
    fill(table, key, 1, unused -> ColumnOrSuperColumn.of(column));
  }

  public List<ColumnOrSuperColumn> row(String table, String key) {
    return slice(table, key, SlicePredicate.first(Integer.MAX_VALUE));
  }

  public List<ColumnOrSuperColumn> slice(String table, String key, SlicePredicate columns) {
    return client.call(
        new ModernCall.GetSlice(
            Bytes.utf8(key), new ColumnParent(table), columns, ConsistencyLevel.ONE));
  }

  @Override
  public void close() {
    client.close();
  }
}
