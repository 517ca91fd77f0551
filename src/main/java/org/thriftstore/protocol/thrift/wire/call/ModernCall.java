package org.thriftstore.protocol.thrift.wire.call;

import static org.thriftstore.protocol.thrift.wire.Fault.AUTHENTICATION;
import static org.thriftstore.protocol.thrift.wire.Fault.AUTHORIZATION;
import static org.thriftstore.protocol.thrift.wire.Fault.INVALID_REQUEST;
import static org.thriftstore.protocol.thrift.wire.Fault.NOT_FOUND;
import static org.thriftstore.protocol.thrift.wire.Fault.SCHEMA_DISAGREEMENT;
import static org.thriftstore.protocol.thrift.wire.Fault.TIMED_OUT;
import static org.thriftstore.protocol.thrift.wire.Fault.UNAVAILABLE;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;
import org.thriftstore.protocol.thrift.wire.idl.Throws;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.CasResult;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.CfSplit;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.MultiSliceRequest;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;

/** The calls of thrift/modern.thrift. */
public sealed interface ModernCall<R> extends Call<R> {
  @Throws({AUTHENTICATION, AUTHORIZATION})
  record Login(@Required(1) AuthenticationRequest authRequest) implements ModernCall<None> {}

  @Throws(INVALID_REQUEST)
  record SetKeyspace(@Required(1) String keyspace) implements ModernCall<None> {}

  @Throws({INVALID_REQUEST, NOT_FOUND, UNAVAILABLE, TIMED_OUT})
  record Get(
      @Required(1) Bytes key,
      @Required(2) ColumnPath columnPath,
      @Required(3) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<ColumnOrSuperColumn> {}

  @Throws
  record GetSlice(
      @Required(1) Bytes key,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<List<ColumnOrSuperColumn>> {}

  @Throws
  record GetCount(
      @Required(1) Bytes key,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<Integer> {}

  @Throws
  record MultigetSlice(
      @Required(1) List<Bytes> keys,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<Map<Bytes, List<ColumnOrSuperColumn>>> {}

  @Throws
  record MultigetCount(
      @Required(1) List<Bytes> keys,
      @Required(2) ColumnParent columnParent,
      @Required(3) SlicePredicate predicate,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<Map<Bytes, Integer>> {}

  @Throws
  record GetRangeSlices(
      @Required(1) ColumnParent columnParent,
      @Required(2) SlicePredicate predicate,
      @Required(3) KeyRange range,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<List<KeySlice>> {}

  @Throws
  record GetPagedSlice(
      @Required(1) String columnFamily,
      @Required(2) KeyRange range,
      @Required(3) Bytes startColumn,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<List<KeySlice>> {}

  @Throws
  record GetIndexedSlices(
      @Required(1) ColumnParent columnParent,
      @Required(2) IndexClause indexClause,
      @Required(3) SlicePredicate columnPredicate,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<List<KeySlice>> {}

  @Throws
  record GetMultiSlice(@Required(1) MultiSliceRequest request)
      implements ModernCall<List<ColumnOrSuperColumn>> {}

  @Throws
  record Insert(
      @Required(1) Bytes key,
      @Required(2) ColumnParent columnParent,
      @Required(3) Column column,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record Add(
      @Required(1) Bytes key,
      @Required(2) ColumnParent columnParent,
      @Required(3) CounterColumn column,
      @Required(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record Cas(
      @Required(1) Bytes key,
      @Required(2) String columnFamily,
      @Optional(3) @Nullable List<Column> expected,
      @Optional(4) @Nullable List<Column> updates,
      @Required(5) @Default("SERIAL") ConsistencyLevel serialConsistencyLevel,
      @Required(6) @Default("QUORUM") ConsistencyLevel commitConsistencyLevel)
      implements ModernCall<CasResult> {}

  @Throws
  record Remove(
      @Required(1) Bytes key,
      @Required(2) ColumnPath columnPath,
      @Required(3) long timestamp,
      @Optional(4) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record RemoveCounter(
      @Required(1) Bytes key,
      @Required(2) ColumnPath path,
      @Required(3) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record BatchMutate(
      @Required(1) Map<Bytes, Map<String, List<Mutation>>> mutationMap,
      @Required(2) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record AtomicBatchMutate(
      @Required(1) Map<Bytes, Map<String, List<Mutation>>> mutationMap,
      @Required(2) @Default("ONE") ConsistencyLevel consistencyLevel)
      implements ModernCall<None> {}

  @Throws
  record Truncate(@Required(1) String cfname) implements ModernCall<None> {}

  @Throws(INVALID_REQUEST)
  record DescribeSchemaVersions() implements ModernCall<Map<String, List<String>>> {}

  @Throws(INVALID_REQUEST)
  record DescribeKeyspaces() implements ModernCall<List<KsDef>> {}

  record DescribeClusterName() implements ModernCall<String> {}

  record DescribeVersion() implements ModernCall<String> {}

  @Throws(INVALID_REQUEST)
  record DescribeRing(@Required(1) String keyspace) implements ModernCall<List<TokenRange>> {}

  @Throws(INVALID_REQUEST)
  record DescribeLocalRing(@Required(1) String keyspace) implements ModernCall<List<TokenRange>> {}

  @Throws(INVALID_REQUEST)
  record DescribeTokenMap() implements ModernCall<Map<String, String>> {}

  record DescribePartitioner() implements ModernCall<String> {}

  record DescribeSnitch() implements ModernCall<String> {}

  @Throws({NOT_FOUND, INVALID_REQUEST})
  record DescribeKeyspace(@Required(1) String keyspace) implements ModernCall<KsDef> {}

  @Throws(INVALID_REQUEST)
  record DescribeSplits(
      @Required(1) String cfName,
      @Required(2) String startToken,
      @Required(3) String endToken,
      @Required(4) int keysPerSplit)
      implements ModernCall<List<String>> {}

  @Throws(INVALID_REQUEST)
  record DescribeSplitsEx(
      @Required(1) String cfName,
      @Required(2) String startToken,
      @Required(3) String endToken,
      @Required(4) int keysPerSplit)
      implements ModernCall<List<CfSplit>> {}

  record TraceNextQuery() implements ModernCall<Bytes> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemAddColumnFamily(@Required(1) CfDef cfDef) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemUpdateColumnFamily(@Required(1) CfDef cfDef) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemDropColumnFamily(@Required(1) String columnFamily) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemAddKeyspace(@Required(1) KsDef ksDef) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemUpdateKeyspace(@Required(1) KsDef ksDef) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, SCHEMA_DISAGREEMENT})
  record SystemDropKeyspace(@Required(1) String keyspace) implements ModernCall<String> {}

  @Throws({INVALID_REQUEST, UNAVAILABLE, TIMED_OUT, SCHEMA_DISAGREEMENT})
  record ExecuteCqlQuery(@Required(1) Bytes query, @Required(2) Compression compression)
      implements ModernCall<CqlResult> {}

  @Throws({INVALID_REQUEST, UNAVAILABLE, TIMED_OUT, SCHEMA_DISAGREEMENT})
  record ExecuteCql3Query(
      @Required(1) Bytes query,
      @Required(2) Compression compression,
      @Required(3) ConsistencyLevel consistency)
      implements ModernCall<CqlResult> {}

  @Throws(INVALID_REQUEST)
  record PrepareCqlQuery(@Required(1) Bytes query, @Required(2) Compression compression)
      implements ModernCall<CqlPreparedResult> {}

  @Throws(INVALID_REQUEST)
  record PrepareCql3Query(@Required(1) Bytes query, @Required(2) Compression compression)
      implements ModernCall<CqlPreparedResult> {}

  @Throws({INVALID_REQUEST, UNAVAILABLE, TIMED_OUT, SCHEMA_DISAGREEMENT})
  record ExecutePreparedCqlQuery(@Required(1) int itemId, @Required(2) List<Bytes> values)
      implements ModernCall<CqlResult> {}

  @Throws({INVALID_REQUEST, UNAVAILABLE, TIMED_OUT, SCHEMA_DISAGREEMENT})
  record ExecutePreparedCql3Query(
      @Required(1) int itemId,
      @Required(2) List<Bytes> values,
      @Required(3) ConsistencyLevel consistency)
      implements ModernCall<CqlResult> {}

  @Throws(INVALID_REQUEST)
  record SetCqlVersion(@Required(1) String version) implements ModernCall<None> {}
}
