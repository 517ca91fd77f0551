package org.thriftstore.protocol.thrift.wire.call;

import static org.thriftstore.protocol.thrift.wire.Fault.AUTHENTICATION;
import static org.thriftstore.protocol.thrift.wire.Fault.AUTHORIZATION;
import static org.thriftstore.protocol.thrift.wire.Fault.INVALID_REQUEST;
import static org.thriftstore.protocol.thrift.wire.Fault.NOT_FOUND;
import static org.thriftstore.protocol.thrift.wire.Fault.TIMED_OUT;
import static org.thriftstore.protocol.thrift.wire.Fault.UNAVAILABLE;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;
import org.thriftstore.protocol.thrift.wire.idl.Throws;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;

/** The calls of thrift/classic.thrift. Row keys are strings there, and stay as their bytes here. */
public sealed interface ClassicCall<R> extends Call<R> {
  @Throws({AUTHENTICATION, AUTHORIZATION})
  record Login(@Required(1) String keyspace, @Required(2) AuthenticationRequest authRequest)
      implements ClassicCall<None> {}

  @Throws({INVALID_REQUEST, NOT_FOUND, UNAVAILABLE, TIMED_OUT})
  record Get(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) ColumnPath columnPath,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<ColumnOrSuperColumn> {}

  @Throws
  record GetSlice(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) ColumnParent columnParent,
      @Required(4) SlicePredicate predicate,
      @Required(5) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<List<ColumnOrSuperColumn>> {}

  @Throws
  record Multiget(
      @Required(1) String keyspace,
      @Required(2) List<Bytes> keys,
      @Required(3) ColumnPath columnPath,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<Map<Bytes, ColumnOrSuperColumn>> {}

  @Throws
  record MultigetSlice(
      @Required(1) String keyspace,
      @Required(2) List<Bytes> keys,
      @Required(3) ColumnParent columnParent,
      @Required(4) SlicePredicate predicate,
      @Required(5) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<Map<Bytes, List<ColumnOrSuperColumn>>> {}

  @Throws
  record GetCount(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) ColumnParent columnParent,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<Integer> {}

  @Throws
  record GetRangeSlice(
      @Required(1) String keyspace,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) @Default("") Bytes startKey,
      @Required(5) @Default("") Bytes finishKey,
      @Required(6) int rowCount,
      @Required(7) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<List<KeySlice>> {}

  @Throws
  record GetRangeSlices(
      @Required(1) String keyspace,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) KeyRange range,
      @Required(5) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<List<KeySlice>> {}

  @Throws
  record GetKeyRange(
      @Required(1) String keyspace,
      @Required(2) String columnFamily,
      @Required(3) @Default("") Bytes start,
      @Required(4) @Default("") Bytes finish,
      @Required(5) int count,
      @Required(6) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<List<Bytes>> {}

  @Throws
  record Insert(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) ColumnPath columnPath,
      @Required(4) Bytes value,
      @Required(5) long timestamp,
      @Required(6) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<None> {}

  @Throws
  record BatchInsert(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) Map<String, List<ColumnOrSuperColumn>> cfmap,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<None> {}

  @Throws
  record Remove(
      @Required(1) String keyspace,
      @Required(2) Bytes key,
      @Required(3) ColumnPath columnPath,
      @Required(4) long timestamp,
      @Optional(5) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<None> {}

  @Throws
  record BatchMutate(
      @Required(1) String keyspace,
      @Required(2) Map<Bytes, Map<String, List<Mutation>>> mutationMap,
      @Required(3) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ClassicCall<None> {}

  record GetStringProperty(@Required(1) String property) implements ClassicCall<String> {}

  record GetStringListProperty(@Required(1) String property) implements ClassicCall<List<String>> {}

  record DescribeKeyspaces() implements ClassicCall<Set<String>> {}

  record DescribeClusterName() implements ClassicCall<String> {}

  record DescribeVersion() implements ClassicCall<String> {}

  @Throws(INVALID_REQUEST)
  record DescribeRing(@Required(1) String keyspace) implements ClassicCall<List<TokenRange>> {}

  record DescribePartitioner() implements ClassicCall<String> {}

  @Throws(NOT_FOUND)
  record DescribeKeyspace(@Required(1) String keyspace)
      implements ClassicCall<Map<String, Map<String, String>>> {}

  record DescribeSplits(
      @Required(1) String startToken, @Required(2) String endToken, @Required(3) int keysPerSplit)
      implements ClassicCall<List<String>> {}
}
