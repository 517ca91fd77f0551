package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.MemoryBudget;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.codec.ColumnEncoding;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

class LimitsTest {
  private static final int MEBIBYTE = 1 << 20;
  private static final Bytes KEY = Bytes.utf8("key");
  private static final Call<String> NAME = new ModernCall.DescribeClusterName();
  private static final Limits IMPATIENT = Limits.DEFAULT.withStallTimeout(Duration.ofMillis(200));

  /** Answers a slice with as many columns of 1,000 bytes as its count asks for. */
  private static void handle(DecodedCall request, Reply reply) {
    if (request.call() instanceof ModernCall.GetSlice slice) {
      Cell cell = new Cell(KEY, Bytes.wrap(new byte[1000]), 1);
      int count = slice.predicate().sliceRange().count();
      WireWriter out = reply.begin(TType.LIST);
      out.endContainer(out.beginList(TType.STRUCT), count);
      for (int i = 0; i < count; i++) {
        ColumnEncoding.wrappedColumn(out, KEY, cell, false);
      }
    } else if (request.call().equals(NAME)) {
      reply.value(NAME, "cluster");
    }
  }

  private static TransportFixture serve(Limits limits) {
    return new TransportFixture(limits, LimitsTest::handle);
  }

  private static Call<None> insert(int valueBytes) {
    return new ModernCall.Insert(
        KEY, new ColumnParent("Family"), new Column(KEY, Bytes.wrap(new byte[valueBytes]), 1), ONE);
  }

  private static Call<None> batchOfEmptyMutations(int count) {
    return new ModernCall.BatchMutate(
        Map.of(KEY, Map.of("Family", Collections.nCopies(count, new Mutation(null, null)))), ONE);
  }

  private static Call<List<ColumnOrSuperColumn>> slice(int columns) {
    return new ModernCall.GetSlice(
        KEY, new ColumnParent("Family"), SlicePredicate.first(columns), ONE);
  }

  private static String refusalOf(ThriftClient client, Call<?> call) {
    ThriftException refusal = assertThrows(ThriftException.class, () -> client.call(call));
    assertTrue(refusal.isOverLimit(), refusal.getMessage());
    assertEquals("cluster", client.call(NAME));
    return refusal.why();
  }

  @ParameterizedTest
  @CsvSource({"true,1024", "false,1024", "true,100000", "false,100000"})
  void aRequestOneByteOverTheLimitIsRefusedWithBothSizes(boolean framed, int limit) {
    int overhead = 85;
    try (TransportFixture server = serve(Limits.DEFAULT.withMaxRequestBytes(limit));
        ThriftClient client = server.client(framed)) {
      client.call(insert(limit - overhead));
      assertEquals(
          "The request is %d bytes, over the limit of %d bytes".formatted(limit + 1, limit),
          refusalOf(client, insert(limit - overhead + 1)).replace("at least ", ""));
      refusalOf(client, insert(5 * MEBIBYTE));
      refusalOf(client, batchOfEmptyMutations(3 * limit));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeclaredLengthOverTheLimitIsRefusedBeforeItsBytesCome(boolean framed) throws Exception {
    try (TransportFixture server = serve(Limits.DEFAULT);
        RawConnection connection = server.raw(framed)) {
      connection.send(declaring(connection, framed, 2_000_000_000));
      RawConnection.Answer answer = connection.receive();
      assertEquals(1, answer.field());
      assertTrue(
          answer
              .text()
              .matches("The request is .*20000000\\d\\d bytes, over the limit of 268435456 bytes"),
          answer.text());
    }
  }

  @ParameterizedTest
  @CsvSource({"15,12,1073741824", "14,10,40000000", "13,11,40000000"})
  void aDeclaredCountThatCannotFitIsRefusedBeforeItsElementsCome(
      byte container, byte element, int count) throws Exception {
    try (TransportFixture server = serve(Limits.DEFAULT);
        RawConnection connection = server.raw(false)) {
      connection.send(
          connection.encode(
              "multiget_slice",
              1,
              true,
              out -> {
                out.beginField(container, 9);
                out.writeByte(element);
                if (container == TType.MAP) {
                  out.writeByte(element);
                }
                out.writeInt(count);
              }));
      assertTrue(connection.receive().text().endsWith("over the limit of 268435456 bytes"));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {85, 680})
  void clientsThatDoNotReadTheirRepliesDoNotHoldUpAnother(int memoryMebibytes) throws Exception {
    List<RawConnection> deaf = new ArrayList<>();
    Limits limits =
        Limits.DEFAULT
            .withMemoryBytes((long) memoryMebibytes * MEBIBYTE)
            .withStallTimeout(Duration.ofHours(1));
    try (TransportFixture server = serve(limits);
        ThriftClient client = server.client(true)) {
      try {
        for (int i = 0; i < 6; i++) {
          deaf.add(server.raw(true));
          deaf.get(i).send(deaf.get(i).encode(slice(20_000), 1, true));
        }
        TransportFixture.await(
            () -> server.network.memory().usedBytes() > limits.memoryBytes() / 4);
        assertEquals(1000, client.call(slice(1000)).size());
        assertEquals(20_000, client.call(slice(20_000)).size());
      } finally {
        for (RawConnection connection : deaf) {
          connection.close();
        }
      }
    }
  }

  @Test
  void aReplyThatIsBeingSentHoldsOnlyItsOwnPartOfTheReserve() {
    MemoryBudget budget = new MemoryBudget(16 * MEBIBYTE, Duration.ofMillis(10));
    try (MemoryBudget.Account sending = budget.newAccount();
        MemoryBudget.Account next = budget.newAccount()) {
      sending.take(5 * MEBIBYTE);
      sending.startSending();
      next.take(6 * MEBIBYTE);
      assertThrows(RequestException.class, () -> next.take(MEBIBYTE));
      sending.release();
      next.take(MEBIBYTE);
    }
    assertEquals(0, budget.usedBytes());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void memoryFollowsTheBytesThatCameAndIsFreedWhenTheClientLeaves(boolean framed) throws Exception {
    try (TransportFixture server = serve(Limits.DEFAULT)) {
      MemoryBudget memory = server.network.memory();
      try (RawConnection connection = server.raw(framed)) {
        connection.send(declaring(connection, framed, 200 * MEBIBYTE));
        connection.send(new byte[100_000]);
        TransportFixture.await(() -> memory.usedBytes() >= 100_000);
        assertTrue(memory.usedBytes() < 200_000);
      }
      TransportFixture.await(() -> memory.usedBytes() == 0);
    }
  }

  private static byte[] declaring(RawConnection connection, boolean framed, int length) {
    byte[] start =
        connection.encode(
            "insert",
            1,
            true,
            out -> {
              out.beginField(TType.STRING, 1);
              out.writeInt(length);
            });
    return framed ? ByteBuffer.wrap(start).putInt(0, length).array() : start;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatCouldNeverFitTheMemoryIsRefused(boolean framed) {
    try (TransportFixture server = serve(Limits.DEFAULT.withMemoryBytes(4 * MEBIBYTE));
        ThriftClient client = server.client(framed)) {
      // The second is small on the wire, and large only once it is decoded.
      for (Call<?> call :
          List.of(insert(5 * MEBIBYTE), batchOfEmptyMutations(200_000), slice(5000))) {
        assertTrue(refusalOf(client, call).contains("bytes of memory"));
      }
    }
  }

  @Test
  void largeRequestsThatDoNotFitTogetherTakeTurns() throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(8);
    try (TransportFixture server = serve(Limits.DEFAULT.withMemoryBytes(4 * MEBIBYTE))) {
      Callable<Integer> work =
          () -> {
            try (ThriftClient client = server.client(true)) {
              for (int i = 0; i < 5; i++) {
                client.call(insert(MEBIBYTE / 2));
              }
              return client.call(slice(2000)).size();
            }
          };
      for (Future<Integer> columns : clients.invokeAll(Collections.nCopies(8, work))) {
        assertEquals(2000, columns.get());
      }
      TransportFixture.await(() -> server.network.memory().usedBytes() == 0);
    } finally {
      clients.shutdown();
    }
  }

  @Test
  void aRequestThatWaitsTooLongForMemoryIsUnavailable() {
    MemoryBudget budget = new MemoryBudget(4 * MEBIBYTE, Duration.ofMillis(10));
    try (MemoryBudget.Account first = budget.newAccount();
        MemoryBudget.Account second = budget.newAccount()) {
      first.take(2 * MEBIBYTE);
      assertEquals(
          RequestException.Kind.UNAVAILABLE,
          assertThrows(RequestException.class, () -> second.take(2 * MEBIBYTE)).kind());
      first.release();
      second.take(2 * MEBIBYTE);
    }
    assertEquals(0, budget.usedBytes());
  }

  @ParameterizedTest
  @CsvSource({"true,1024", "false,100000"})
  void aReplyOverTheLimitIsAnErrorAndNeverCutShort(boolean framed, int limit) {
    try (TransportFixture server = serve(Limits.DEFAULT.withMaxReplyBytes(limit));
        ThriftClient client = server.client(framed)) {
      int fitting = limit / 1040;
      assertEquals(fitting, client.call(slice(fitting)).size());
      assertTrue(
          refusalOf(client, slice(fitting + 1)).contains("over the limit of " + limit + " bytes"));
      refusalOf(client, slice(Integer.MAX_VALUE));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nestingPastTheLimitIsNamed(boolean framed) throws Exception {
    try (TransportFixture server = serve(Limits.DEFAULT.withMaxNesting(1000));
        RawConnection connection = server.raw(framed)) {
      connection.send(nested(connection, 990));
      assertEquals("cluster", connection.receive().text());
      connection.send(nested(connection, 100_000));
      assertEquals(
          "The message nests values deeper than the limit of 1000", connection.receive().text());
    }
  }

  private static byte[] nested(RawConnection connection, int depth) {
    return connection.encode(
        "describe_cluster_name",
        1,
        true,
        out -> {
          IntStream.range(0, depth).forEach(level -> out.beginField(TType.STRUCT, 9));
          IntStream.rangeClosed(0, depth).forEach(level -> out.endStruct());
        });
  }

  @Test
  void aHalfSentRequestAndAnUnreadReplyAreCutOffButAnIdleConnectionIsNot() throws Exception {
    try (CapturedLog log = new CapturedLog();
        TransportFixture server = serve(IMPATIENT);
        RawConnection idle = server.raw(true);
        RawConnection halfSent = server.raw(true);
        RawConnection deaf = server.raw(true)) {
      halfSent.send(Arrays.copyOf(halfSent.encode(NAME, 1, true), 12));
      deaf.send(deaf.encode(slice(20_000), 1, true));
      assertEquals(0, halfSent.drain());
      log.await("stalled for over 200 ms while sending a request");
      log.await("stalled for over 200 ms while reading a reply");
      TransportFixture.await(() -> server.network.memory().usedBytes() == 0);
      idle.send(idle.encode(NAME, 1, true));
      assertEquals("cluster", idle.receive().text());
    }
  }

  @Test
  void aTrickleCountsAsAStall() throws Exception {
    try (TransportFixture server = serve(IMPATIENT);
        RawConnection connection = server.raw(true)) {
      assertThrows(
          IOException.class,
          () -> {
            for (byte one : connection.encode(insert(400), 1, true)) {
              connection.send(new byte[] {one});
              Thread.sleep(20);
            }
          });
    }
  }

  @Test
  void twoThousandPooledConnectionsAreHeldAndOneOverTheLimitIsRefused() throws Exception {
    List<RawConnection> pool = new ArrayList<>();
    try (CapturedLog log = new CapturedLog();
        TransportFixture server = serve(Limits.DEFAULT.withMaxConnections(2000))) {
      while (pool.size() < 2000) {
        pool.add(server.raw(true));
      }
      for (RawConnection connection : pool) {
        connection.send(connection.encode(NAME, 1, true));
      }
      for (RawConnection connection : pool) {
        assertEquals("cluster", connection.receive().text());
      }
      try (RawConnection extra = server.raw(true)) {
        assertEquals(0, extra.drain());
        log.await("the limit of 2000 connections is reached");
      }
      pool.get(0).close();
      TransportFixture.await(() -> server.network.connectionCount() < 2000);
      try (ThriftClient client = server.client(true)) {
        assertEquals("cluster", client.call(NAME));
      }
    } finally {
      for (RawConnection connection : pool) {
        connection.close();
      }
    }
  }
}
