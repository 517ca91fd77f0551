package org.thriftstore.protocol.thrift;

import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.show;
import static org.thriftstore.protocol.thrift.Structs.showRows;
import static org.thriftstore.protocol.thrift.Structs.text;

import java.util.List;
import java.util.Map;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CasResult;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.tool.client.ThriftClient;

/** A connection to one keyspace, with the commonest modern calls in short form. */
record ModernClient(ThriftClient connection, String keyspace) {
  ModernClient {
    connection.call(new ModernCall.SetKeyspace(keyspace));
  }

  <R> R call(Call<R> call) {
    return connection.call(call);
  }

  void mutate(String table, String key, Mutation... mutations) {
    call(new ModernCall.BatchMutate(Map.of(text(key), Map.of(table, List.of(mutations))), ONE));
  }

  void put(String table, String key, String columns, long timestamp) {
    mutate(
        table,
        key,
        Structs.columns(columns, timestamp).stream().map(Mutation::of).toArray(Mutation[]::new));
  }

  void putSuper(String table, String key, String superColumn, String columns, long timestamp) {
    SuperColumn column = new SuperColumn(text(superColumn), Structs.columns(columns, timestamp));
    mutate(table, key, Mutation.of(ColumnOrSuperColumn.of(column)));
  }

  void add(ColumnParent parent, String key, String name, long delta) {
    call(new ModernCall.Add(text(key), parent, new CounterColumn(text(name), delta), ONE));
  }

  String slice(ColumnParent parent, String key, SlicePredicate predicate) {
    return show(call(new ModernCall.GetSlice(text(key), parent, predicate, ONE)));
  }

  String slice(String table, String key, SlicePredicate predicate) {
    return slice(new ColumnParent(table), key, predicate);
  }

  String row(String table, String key) {
    return slice(table, key, EVERYTHING);
  }

  String scan(String table, KeyRange range, SlicePredicate predicate) {
    return showRows(
        call(new ModernCall.GetRangeSlices(new ColumnParent(table), predicate, range, ONE)));
  }

  CasResult cas(String table, String key, String expected, String updates) {
    return call(
        new ModernCall.Cas(
            text(key),
            table,
            Structs.columns(expected, 0),
            Structs.columns(updates, 0),
            ConsistencyLevel.SERIAL,
            ConsistencyLevel.QUORUM));
  }

  CfDef describe(String table) {
    return call(new ModernCall.DescribeKeyspace(keyspace)).cfDefs().stream()
        .filter(definition -> definition.name().equals(table))
        .findFirst()
        .orElseThrow();
  }
}
