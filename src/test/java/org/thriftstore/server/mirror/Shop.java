package org.thriftstore.server.mirror;

import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Timestamps;
import org.thriftstore.tool.client.ThriftClient;

/** An application's connection, with the calls that the mirror's tests make. */
final class Shop implements AutoCloseable {
  static final String KEYSPACE = "Shop";
  static final String ITEMS = "Items";
  static final String COUNTS = "Counts";
  static final ConsistencyLevel LEVEL = ConsistencyLevel.QUORUM;

  private static final Timestamps TIMESTAMPS = new Timestamps(Clock.systemUTC());

  final ThriftClient client;

  Shop(InetSocketAddress address) {
    client = ThriftClient.open(address);
    try {
      client.call(new ModernCall.SetKeyspace(KEYSPACE));
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  static void define(InetSocketAddress address) {
    CfDef counts = family(COUNTS).with("default_validation_class", "CounterColumnType");
    try (ThriftClient client = ThriftClient.open(address)) {
      client.call(
          new ModernCall.SystemAddKeyspace(
              KsDef.simple(KEYSPACE, 1, List.of(family(ITEMS), counts))));
    }
  }

  static CfDef family(String name) {
    return CfDef.of(KEYSPACE, name).with("comparator_type", "UTF8Type");
  }

  static long now() {
    return TIMESTAMPS.next();
  }

  static Column column(String name, String value, long timestamp, Integer ttl) {
    return new Column(Bytes.utf8(name), Bytes.utf8(value), timestamp, ttl);
  }

  void put(String key, String name, String value) {
    put(ITEMS, key, column(name, value, now(), null));
  }

  void put(String family, String key, Column column) {
    client.call(new ModernCall.Insert(Bytes.utf8(key), new ColumnParent(family), column, LEVEL));
  }

  void mutate(String family, String key, Mutation... mutations) {
    client.call(
        new ModernCall.BatchMutate(
            Map.of(Bytes.utf8(key), Map.of(family, List.of(mutations))), LEVEL));
  }

  void removeRow(String key) {
    client.call(
        new ModernCall.Remove(Bytes.utf8(key), new ColumnPath(ITEMS, null, null), now(), LEVEL));
  }

  void add(String key, String name, long delta) {
    CounterColumn column = new CounterColumn(Bytes.utf8(name), delta);
    client.call(new ModernCall.Add(Bytes.utf8(key), new ColumnParent(COUNTS), column, LEVEL));
  }

  void removeCounter(String key, String name) {
    ColumnPath path = new ColumnPath(COUNTS, null, Bytes.utf8(name));
    client.call(new ModernCall.RemoveCounter(Bytes.utf8(key), path, LEVEL));
  }

  /** Writes a row on the condition that there is none. */
  boolean claim(String key, String owner) {
    List<Column> update = List.of(column("owner", owner, 0, null));
    return client
        .call(
            new ModernCall.Cas(
                Bytes.utf8(key), ITEMS, List.of(), update, ConsistencyLevel.SERIAL, LEVEL))
        .success();
  }

  CqlResult cql(String statement) {
    return client.call(
        new ModernCall.ExecuteCql3Query(Bytes.utf8(statement), Compression.NONE, LEVEL));
  }

  CqlResult cql2(String statement) {
    return client.call(new ModernCall.ExecuteCqlQuery(Bytes.utf8(statement), Compression.NONE));
  }

  int prepare(String statement) {
    return client
        .call(new ModernCall.PrepareCql3Query(Bytes.utf8(statement), Compression.NONE))
        .itemId();
  }

  CqlResult execute(int id, String... values) {
    return client.call(
        new ModernCall.ExecutePreparedCql3Query(
            id, Stream.of(values).map(Bytes::utf8).toList(), LEVEL));
  }

  /** A row's values as text, by name. One that expires is marked with a tilde. */
  Map<String, String> row(String family, String key) {
    Map<String, String> values = new TreeMap<>();
    for (ColumnOrSuperColumn either :
        client.call(
            new ModernCall.GetSlice(
                Bytes.utf8(key), new ColumnParent(family), SlicePredicate.first(100_000), LEVEL))) {
      Column column = either.column();
      values.put(
          either.name().toUtf8(),
          column == null
              ? Long.toString(either.counterColumn().value())
              : column.value().toUtf8() + (column.ttl() == null ? "" : "~"));
    }
    return values;
  }

  @Override
  public void close() {
    client.close();
  }
}
