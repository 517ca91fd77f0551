package org.thriftstore.tool.conformance;

import static org.thriftstore.tool.conformance.Requests.LEVEL;

import java.util.List;
import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;

/** The data calls that both generations have, so that one check serves for both. */
public record CommonCalls(Probe probe, String keyspace) {
  ColumnOrSuperColumn get(Bytes key, ColumnPath path) {
    return either(
        new ClassicCall.Get(keyspace, key, path, LEVEL), new ModernCall.Get(key, path, LEVEL));
  }

  List<ColumnOrSuperColumn> getSlice(Bytes key, ColumnParent parent, SlicePredicate predicate) {
    return either(
        new ClassicCall.GetSlice(keyspace, key, parent, predicate, LEVEL),
        new ModernCall.GetSlice(key, parent, predicate, LEVEL));
  }

  public Map<Bytes, List<ColumnOrSuperColumn>> multigetSlice(
      List<Bytes> keys, ColumnParent parent, SlicePredicate predicate) {
    return either(
        new ClassicCall.MultigetSlice(keyspace, keys, parent, predicate, LEVEL),
        new ModernCall.MultigetSlice(keys, parent, predicate, LEVEL));
  }

  int getCount(Bytes key, ColumnParent parent) {
    return either(
        new ClassicCall.GetCount(keyspace, key, parent, LEVEL),
        new ModernCall.GetCount(key, parent, Requests.EVERYTHING, LEVEL));
  }

  public List<KeySlice> getRangeSlices(
      ColumnParent parent, SlicePredicate predicate, KeyRange range) {
    return either(
        new ClassicCall.GetRangeSlices(keyspace, parent, predicate, range, LEVEL),
        new ModernCall.GetRangeSlices(parent, predicate, range, LEVEL));
  }

  void insert(Bytes key, ColumnParent parent, Bytes name, Bytes value, long timestamp) {
    ColumnPath path = new ColumnPath(parent.columnFamily(), parent.superColumn(), name);
    either(
        new ClassicCall.Insert(keyspace, key, path, value, timestamp, LEVEL),
        new ModernCall.Insert(key, parent, new Column(name, value, timestamp), LEVEL));
  }

  void remove(Bytes key, ColumnPath path, long timestamp) {
    either(
        new ClassicCall.Remove(keyspace, key, path, timestamp, LEVEL),
        new ModernCall.Remove(key, path, timestamp, LEVEL));
  }

  public void batchMutate(Map<Bytes, Map<String, List<Mutation>>> mutations) {
    either(
        new ClassicCall.BatchMutate(keyspace, mutations, LEVEL),
        new ModernCall.BatchMutate(mutations, LEVEL));
  }

  public String describePartitioner() {
    return either(new ClassicCall.DescribePartitioner(), new ModernCall.DescribePartitioner());
  }

  public List<TokenRange> describeRing() {
    return either(new ClassicCall.DescribeRing(keyspace), new ModernCall.DescribeRing(keyspace));
  }

  private <R> R either(ClassicCall<R> classic, ModernCall<R> modern) {
    return probe.call(probe.generation() == Generation.CLASSIC ? classic : modern);
  }
}
