package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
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
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.IndexOperator;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

/** Short forms of the Thrift calls on one column family whose keys, names and values are text. */
public record SampleTable(ThriftClient client, String name) {
  static final SlicePredicate ALL = SlicePredicate.first(Integer.MAX_VALUE);

  public static ThriftClient using(ThriftClient client, String keyspace) {
    client.call(new ModernCall.SetKeyspace(keyspace));
    return client;
  }

  public static void assertRefused(String words, Executable call) {
    ThriftException refusal = assertThrows(ThriftException.class, call);
    assertEquals(Fault.INVALID_REQUEST, refusal.fault(), refusal.why());
    assertTrue(refusal.why().contains(words), refusal.why());
  }

  public static void assertFails(Fault fault, Executable call) {
    ThriftException failure = assertThrows(ThriftException.class, call);
    assertEquals(fault, failure.fault(), failure.why());
  }

  /**
   * The rows of a statement's result as "name=value name=value; name=value", with bytes as text.
   */
  public static String show(CqlResult result) {
    return result.rows().stream()
        .map(
            row ->
                row.columns().stream()
                    .map(
                        column ->
                            column.name().toUtf8()
                                + "="
                                + (column.value() == null ? null : column.value().toUtf8()))
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining("; "));
  }

  public static CqlResult run(ThriftClient client, String cql) {
    return client.call(new ModernCall.ExecuteCql3Query(utf8(cql), Compression.NONE, ONE));
  }

  public static CqlPreparedResult prepare(ThriftClient client, String cql) {
    return client.call(new ModernCall.PrepareCql3Query(utf8(cql), Compression.NONE));
  }

  ColumnParent parent() {
    return new ColumnParent(name);
  }

  public CfDef definition(String keyspace) {
    return client.call(new ModernCall.DescribeKeyspace(keyspace)).cfDefs().stream()
        .filter(definition -> definition.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public void put(String key, String column, String value, long timestamp) {
    put(key, new Column(utf8(column), utf8(value), timestamp));
  }

  public void put(String key, Column column) {
    client.call(new ModernCall.Insert(utf8(key), parent(), column, ONE));
  }

  /** Writes the columns in one call. */
  public void putAll(String key, Stream<Column> columns) {
    List<Mutation> mutations = columns.map(Mutation::of).toList();
    client.call(new ModernCall.BatchMutate(Map.of(utf8(key), Map.of(name, mutations)), ONE));
  }

  /** Deletes a column or, given null, the row. */
  public void remove(String key, String column, long timestamp) {
    ColumnPath path = new ColumnPath(name, null, column == null ? null : utf8(column));
    client.call(new ModernCall.Remove(utf8(key), path, timestamp, ONE));
  }

  public int count(String key) {
    return client.call(new ModernCall.GetCount(utf8(key), parent(), ALL, ONE));
  }

  /** The keys of one page of a range scan. */
  public List<String> keysFrom(String start, int count) {
    KeyRange range = KeyRange.keys(utf8(start), Bytes.EMPTY, count);
    return client.call(new ModernCall.GetRangeSlices(parent(), ALL, range, ONE)).stream()
        .map(row -> row.key().toUtf8())
        .toList();
  }

  public void add(String key, String column, long delta) {
    client.call(
        new ModernCall.Add(utf8(key), parent(), new CounterColumn(utf8(column), delta), ONE));
  }

  public ColumnPath path(String column) {
    return new ColumnPath(name, null, utf8(column));
  }

  public Column get(String key, String column) {
    return client.call(new ModernCall.Get(utf8(key), path(column), ONE)).column();
  }

  List<ColumnOrSuperColumn> slice(String key) {
    return client.call(new ModernCall.GetSlice(utf8(key), parent(), ALL, ONE));
  }

  /** The row as "name=value name=value". */
  public String row(String key) {
    return slice(key).stream()
        .map(
            cell ->
                cell.name().toUtf8()
                    + "="
                    + (cell.column() == null
                        ? cell.counterColumn().value()
                        : cell.column().value().toUtf8()))
        .collect(Collectors.joining(" "));
  }

  /** The keys that the index finds, in alphabetical order. */
  public List<String> keysWith(String column, String value) {
    return keysWith(column, utf8(value));
  }

  public List<String> keysWith(String column, Bytes value) {
    IndexExpression test = new IndexExpression(utf8(column), IndexOperator.EQ, value);
    IndexClause clause = new IndexClause(List.of(test), Bytes.EMPTY, Integer.MAX_VALUE);
    return client.call(new ModernCall.GetIndexedSlices(parent(), clause, ALL, ONE)).stream()
        .map(row -> row.key().toUtf8())
        .sorted()
        .toList();
  }

  /** Writes one column if the row has the expected ones or, given none, if it is absent. */
  public boolean cas(String key, String column, String value, Column... expected) {
    List<Column> update = List.of(new Column(utf8(column), utf8(value), 0));
    return client
        .call(
            new ModernCall.Cas(
                utf8(key),
                name,
                List.of(expected),
                update,
                ConsistencyLevel.SERIAL,
                ConsistencyLevel.QUORUM))
        .success();
  }
}
