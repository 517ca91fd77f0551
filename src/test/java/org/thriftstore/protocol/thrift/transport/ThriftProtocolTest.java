package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ThriftClient;

class ThriftProtocolTest {
  private static final Bytes KEY = Bytes.utf8("key");
  private static final ColumnParent PARENT = new ColumnParent("Family");
  private static final ColumnPath PATH = new ColumnPath("Family", null, KEY);
  private static final SlicePredicate ALL = SlicePredicate.first(10);
  private static final KeyRange RANGE = KeyRange.keys(KEY, KEY, 1);
  private static final Call<String> NAME = new ModernCall.DescribeClusterName();

  private final List<DecodedCall> requests = new CopyOnWriteArrayList<>();
  private final List<String> observed = new CopyOnWriteArrayList<>();
  private volatile Handler behaviour = (request, reply) -> reply.value(NAME, "cluster");
  private final TransportFixture server =
      new TransportFixture(
          Limits.DEFAULT,
          null,
          (request, reply) -> {
            requests.add(request.kept());
            behaviour.handle(request, reply);
          },
          (peer, generation, call, nanos, fault, cause) ->
              observed.add(generation + " " + call + " " + fault));

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void everyFramingAndHeaderIsAnsweredHoweverItsBytesArrive(boolean framed, boolean strict)
      throws Exception {
    Call<None> large =
        new ModernCall.Insert(KEY, PARENT, new Column(KEY, Bytes.wrap(new byte[700_000]), 1), ONE);
    try (RawConnection connection = server.raw(framed)) {
      for (byte one : connection.encode(NAME, 1, strict)) {
        connection.send(new byte[] {one});
      }
      ByteArrayOutputStream pipelined = new ByteArrayOutputStream();
      for (int sequence = 2; sequence <= 300; sequence++) {
        pipelined.write(
            sequence == 100
                ? connection.encode(large, sequence, strict)
                : connection.encode(NAME, sequence, strict));
      }
      connection.send(pipelined.toByteArray());
      for (int sequence = 1; sequence <= 300; sequence++) {
        assertEquals(
            new RawConnection.Answer(
                sequence == 100 ? "insert" : "describe_cluster_name", sequence, 0, "cluster"),
            connection.receive());
      }
    }
    assertEquals(new DecodedCall(large, true, framed), requests.get(99));
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void aCallComesWithItsEncodedArgumentsUnlessTheyHoldAnUnknownField(boolean framed)
      throws Exception {
    Call<None> call = new ModernCall.Insert(KEY, PARENT, new Column(KEY, KEY, 1), ONE);
    WireWriter plain = new WireWriter(64);
    call.type().writeArguments(plain, call);
    List<String> seen = new CopyOnWriteArrayList<>();
    behaviour =
        (request, reply) -> {
          seen.add(request.arguments() == null ? "none" : request.arguments().toHex());
          reply.value(NAME, "cluster");
        };
    try (RawConnection connection = server.raw(framed)) {
      connection.send(
          connection.encode(
              "insert",
              1,
              true,
              out -> {
                out.beginField(TType.I64, 99);
                out.writeLong(0);
                out.writeEncoded(plain.view());
              }));
      connection.receive();
      connection.send(connection.encode(call, 2, true));
      connection.receive();
    }
    assertEquals(List.of("none", plain.view().toHex()), seen);
  }

  @Test
  void callsOfOneNameAreToldApartByTheirArguments() throws Exception {
    AuthenticationRequest login = AuthenticationRequest.of("user", "secret");
    List<Call<?>> calls =
        List.of(
            new ClassicCall.Login("Space", login),
            new ModernCall.Login(login),
            new ClassicCall.Get("Space", KEY, PATH, ONE),
            new ModernCall.Get(KEY, PATH, ONE),
            new ClassicCall.GetSlice("Space", KEY, PARENT, ALL, ONE),
            new ModernCall.GetSlice(KEY, PARENT, ALL, ONE),
            new ClassicCall.GetCount("Space", KEY, PARENT, ONE),
            new ModernCall.GetCount(KEY, PARENT, ALL, ONE),
            new ClassicCall.MultigetSlice("Space", List.of(KEY), PARENT, ALL, ONE),
            new ModernCall.MultigetSlice(List.of(KEY), PARENT, ALL, ONE),
            new ClassicCall.GetRangeSlices("Space", PARENT, ALL, RANGE, ONE),
            new ModernCall.GetRangeSlices(PARENT, ALL, RANGE, ONE),
            new ClassicCall.Insert("Space", KEY, PATH, KEY, 1, ONE),
            new ModernCall.Insert(KEY, PARENT, new Column(KEY, KEY, 1), ONE),
            new ClassicCall.Remove("Space", KEY, PATH, 1, ONE),
            new ModernCall.Remove(KEY, PATH, 1, ONE),
            new ClassicCall.BatchMutate("Space", Map.of(), ONE),
            new ModernCall.BatchMutate(Map.of(), ONE),
            new ClassicCall.DescribeSplits("0", "1", 2),
            new ModernCall.DescribeSplits("Family", "0", "1", 2));
    for (Call<?> call : calls) {
      try (RawConnection connection = server.raw(true)) {
        connection.send(connection.encode(call, 1, true));
        connection.receive();
      }
      assertEquals(List.of(new DecodedCall(call, true, true)), requests);
      requests.clear();
    }
  }

  @Test
  void aCallOfOneGenerationSettlesTheCallsThatLookAlike() {
    try (ThriftClient client = server.client(false)) {
      client.call(new ClassicCall.DescribeVersion());
      client.call(new ClassicCall.GetStringProperty("version"));
      client.call(new ClassicCall.DescribeVersion());
    }
    assertEquals(new DecodedCall(new ModernCall.DescribeVersion(), false, false), requests.get(0));
    assertEquals(new DecodedCall(new ClassicCall.DescribeVersion(), true, false), requests.get(2));
    assertEquals(
        List.of(
            "null describe_version null",
            "CLASSIC get_string_property null",
            "CLASSIC describe_version null"),
        observed);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnknownCallOrAMissingFieldIsNamedAndTheConnectionGoesOn(boolean framed) throws Exception {
    try (RawConnection connection = server.raw(framed)) {
      connection.send(connection.encode("no_such_call", 1, true, WireWriter::endStruct));
      assertEquals("Invalid method name: 'no_such_call'", connection.receive().text());
      connection.send(connection.encode("truncate", 2, true, WireWriter::endStruct));
      assertEquals(
          "Required field 'cfname' was not present in truncate", connection.receive().text());
      connection.send(connection.encode(NAME, 3, true));
      assertEquals("cluster", connection.receive().text());
    }
    assertEquals("null unknown APPLICATION", observed.get(0));
  }

  @ParameterizedTest
  @CsvSource({
    "INVALID,INVALID_REQUEST,APPLICATION",
    "SYNTAX,INVALID_REQUEST,APPLICATION",
    "UNAUTHORIZED,INVALID_REQUEST,AUTHORIZATION",
    "BAD_CREDENTIALS,INVALID_REQUEST,AUTHENTICATION",
    "UNAVAILABLE,UNAVAILABLE,APPLICATION",
    "OUTCOME_UNKNOWN,TIMED_OUT,APPLICATION",
    "DAMAGED,APPLICATION,APPLICATION"
  })
  void anExceptionReplacesAHalfWrittenReplyInAFormThatTheCallDeclares(
      RequestException.Kind kind, Fault onRead, Fault onLogin) {
    behaviour =
        (request, reply) -> {
          reply.begin(TType.LIST).beginList(TType.STRUCT);
          throw new RequestException(kind, "the cause");
        };
    try (ThriftClient client = server.client(true)) {
      ThriftException read =
          assertThrows(
              ThriftException.class,
              () -> client.call(new ModernCall.GetSlice(KEY, PARENT, ALL, ONE)));
      assertEquals(onRead, read.fault());
      assertEquals(onRead.hasMessage() ? "the cause" : "", read.why());
      Call<None> login = new ModernCall.Login(AuthenticationRequest.of("user", "secret"));
      assertEquals(onLogin, assertThrows(ThriftException.class, () -> client.call(login)).fault());
    }
  }

  @Test
  void aCauseThatTheExceptionCannotCarryIsLoggedOnOneLine() {
    behaviour =
        (request, reply) -> {
          throw new RequestException(RequestException.Kind.UNAVAILABLE, "the disk\nis full");
        };
    try (CapturedLog log = new CapturedLog();
        ThriftClient client = server.client(true)) {
      assertThrows(ThriftException.class, () -> client.call(new ModernCall.Truncate("Family")));
      log.await("with UnavailableException: the disk is full");
    }
  }

  @Test
  void aBugIsLoggedAndReportedWithoutItsDetails() {
    behaviour =
        (request, reply) -> {
          throw new IllegalStateException("private detail");
        };
    try (CapturedLog log = new CapturedLog();
        ThriftClient client = server.client(true)) {
      assertEquals(
          "Internal error processing describe_cluster_name; the server's log has the cause",
          assertThrows(ThriftException.class, () -> client.call(NAME)).why());
      log.await("private detail");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "474554202f20485454502f312e310d0a,HTTP",
    "420000000500000000,CQL",
    "040000000500000000,CQL",
    "0200000100000016,CQL",
    "160301012c010001,TLS",
    "8221010367657400,compact",
    "5b312c22676574222c,something other"
  })
  void anotherProtocolGetsALogLineThatNamesIt(String opening, String named) throws Exception {
    try (CapturedLog log = new CapturedLog();
        RawConnection connection = server.raw(false)) {
      connection.send(HexFormat.of().parseHex(opening));
      assertEquals(0, connection.drain());
      log.await(named);
    }
  }

  @Test
  void closingLetsARunningCallReplyAndLeavesNoThread() throws Exception {
    CountDownLatch mayReply = new CountDownLatch(1);
    AtomicReference<Thread> serving = new AtomicReference<>();
    behaviour =
        (request, reply) -> {
          serving.set(Thread.currentThread());
          Uninterruptibles.awaitUninterruptibly(mayReply);
          reply.value(NAME, "finished");
        };
    try (RawConnection idle = server.raw(true);
        RawConnection busy = server.raw(true)) {
      busy.send(busy.encode(NAME, 1, true));
      TransportFixture.await(() -> serving.get() != null);
      CompletableFuture<Void> closing = CompletableFuture.runAsync(server::close);
      assertEquals(0, idle.drain());
      mayReply.countDown();
      assertEquals("finished", busy.receive().text());
      closing.get();
    }
    assertFalse(serving.get().isAlive());
    assertEquals(0, server.network.connectionCount());
  }

  @Test
  void aPortInUseIsNamed() {
    InetSocketAddress taken = server.listener.address();
    OperatorException refusal =
        assertThrows(
            OperatorException.class,
            () -> server.network.listen("Thrift", taken, null, connection -> {}));
    assertTrue(
        refusal.getMessage().startsWith("Cannot listen for Thrift on localhost:" + taken.getPort()),
        refusal.getMessage());
  }
}
