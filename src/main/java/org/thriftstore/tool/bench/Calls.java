package org.thriftstore.tool.bench;

import static java.util.Objects.requireNonNull;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.util.List;
import java.util.function.IntFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.codec.BatchEncoding;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

/** Makes the benchmark's calls in the form that a server's generation takes. */
record Calls(Generation generation) {
  static final String KEYSPACE = "ThriftstoreBench";
  static final String WIDE = "Wide";
  static final String INDEXED = "Indexed";
  static final String RECORDS = "Records";
  static final String FRESH = "Fresh";

  /** The indexed column, whose name sorts after all the numbered ones. */
  static final Bytes GROUP = Bytes.utf8("group");

  private static final ColumnParent PARENT = new ColumnParent(WIDE);

  boolean isModern() {
    return generation == Generation.MODERN;
  }

  Call<ColumnOrSuperColumn> get(String table, Bytes key, Bytes name) {
    ColumnPath path = new ColumnPath(table, null, name);
    return isModern()
        ? new ModernCall.Get(key, path, ONE)
        : new ClassicCall.Get(KEYSPACE, key, path, ONE);
  }

  Call<?> slice(String table, Bytes key, SlicePredicate predicate) {
    ColumnParent parent = new ColumnParent(table);
    return isModern()
        ? new ModernCall.GetSlice(key, parent, predicate, ONE)
        : new ClassicCall.GetSlice(KEYSPACE, key, parent, predicate, ONE);
  }

  Call<?> multiget(List<Bytes> keys, SlicePredicate predicate) {
    return isModern()
        ? new ModernCall.MultigetSlice(keys, PARENT, predicate, ONE)
        : new ClassicCall.MultigetSlice(KEYSPACE, keys, PARENT, predicate, ONE);
  }

  Call<List<KeySlice>> range(Bytes startKey, int rows, SlicePredicate predicate) {
    KeyRange range = KeyRange.keys(startKey, Bytes.EMPTY, rows);
    return isModern()
        ? new ModernCall.GetRangeSlices(PARENT, predicate, range, ONE)
        : new ClassicCall.GetRangeSlices(KEYSPACE, PARENT, predicate, range, ONE);
  }

  Call<?> indexed(Bytes group, int rows, SlicePredicate predicate) {
    IndexClause clause =
        new IndexClause(
            List.of(new IndexExpression(GROUP, IndexOperator.EQ, group)), Bytes.EMPTY, rows);
    return new ModernCall.GetIndexedSlices(new ColumnParent(INDEXED), clause, predicate, ONE);
  }

  Call<None> insert(String table, Bytes key, Bytes name, Bytes value, long timestamp) {
    return isModern()
        ? new ModernCall.Insert(
            key, new ColumnParent(table), new Column(name, value, timestamp), ONE)
        : new ClassicCall.Insert(
            KEYSPACE, key, new ColumnPath(table, null, name), value, timestamp, ONE);
  }

  /** Makes the call too, since its records would cost the client a fifth of the machine. */
  void batch(ThriftClient client, String table, Bytes key, int count, IntFunction<Cell> cells) {
    client.call(
        requireNonNull(generation.call("batch_mutate")),
        out ->
            BatchEncoding.writeArguments(
                out, isModern() ? null : KEYSPACE, key, table, count, cells),
        in -> None.NONE);
  }
}
