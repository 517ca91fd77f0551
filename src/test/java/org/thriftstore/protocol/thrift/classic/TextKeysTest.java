package org.thriftstore.protocol.thrift.classic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

class TextKeysTest {
  private static final ConsistencyLevel ONE = ConsistencyLevel.ONE;
  private static final ColumnPath PATH = new ColumnPath("F", null, Bytes.utf8("c"));
  private static final Bytes LATIN_1 = Bytes.fromHex("636166e9");
  private static final Bytes AS_STORED = Bytes.utf8("caf\uFFFD");

  private TestServer server;
  private ThriftClient client;

  private void start(String partitioner) {
    server =
        TestServer.start(
            """
            <Storage><Partitioner>%s</Partitioner><Keyspaces><Keyspace Name="K">
            <ColumnFamily Name="F" CompareWith="BytesType"/></Keyspace></Keyspaces></Storage>
            """
                .formatted(partitioner));
    client = ThriftClient.open(server.hostAndPort(), false, ClientOptions.DEFAULT);
  }

  @AfterEach
  void stop() {
    client.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"RandomPartitioner", "OrderPreservingPartitioner"})
  void aRowFromCassandra06IsFoundByTheKeyThatWroteIt(String partitioner) {
    start(partitioner);
    insert(AS_STORED, "old", 1);
    assertEquals(List.of("old"), read(LATIN_1));

    Mutation update =
        Mutation.of(ColumnOrSuperColumn.of(new Column(PATH.column(), Bytes.utf8("new"), 2)));
    client.call(
        new ClassicCall.BatchMutate("K", Map.of(LATIN_1, Map.of("F", List.of(update))), ONE));
    assertEquals(List.of("new"), read(AS_STORED));

    client.call(new ClassicCall.Remove("K", LATIN_1, new ColumnPath("F", null, null), 4, ONE));
    insert(LATIN_1, "late", 3);
    assertEquals(List.of(), read(LATIN_1));
    assertEquals(List.of(), read(AS_STORED));
  }

  @Test
  void otherKeysKeepTheirOwnBytes() {
    start("RandomPartitioner");
    Bytes other = Bytes.fromHex("636166e8");
    insert(LATIN_1, "one", 1);
    insert(other, "two", 1);
    insert(AS_STORED, "three", 1);

    assertEquals(List.of("one"), read(LATIN_1));
    assertEquals(List.of("two"), read(other));
  }

  private void insert(Bytes key, String value, long timestamp) {
    client.call(new ClassicCall.Insert("K", key, PATH, Bytes.utf8(value), timestamp, ONE));
  }

  private List<String> read(Bytes key) {
    return client
        .call(
            new ClassicCall.GetSlice("K", key, new ColumnParent("F"), SlicePredicate.first(9), ONE))
        .stream()
        .map(it -> it.column().value().toUtf8())
        .toList();
  }
}
