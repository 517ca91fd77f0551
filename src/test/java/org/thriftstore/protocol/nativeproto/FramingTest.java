package org.thriftstore.protocol.nativeproto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.nativeproto.RawClient.assertError;

import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import com.datastax.oss.protocol.internal.request.Execute;
import com.datastax.oss.protocol.internal.request.Options;
import com.datastax.oss.protocol.internal.request.Prepare;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.Register;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.request.query.QueryOptions;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.Ready;
import com.datastax.oss.protocol.internal.response.Supported;
import com.datastax.oss.protocol.internal.response.error.AlreadyExists;
import com.datastax.oss.protocol.internal.response.error.Unprepared;
import com.datastax.oss.protocol.internal.response.result.Prepared;
import com.datastax.oss.protocol.internal.response.result.Rows;
import com.datastax.oss.protocol.internal.response.result.SetKeyspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;

/** What a driver would not send, or would hide. */
@SuppressWarnings("JavaLangClash")
class FramingTest {
  private static final int MEBIBYTE = 1 << 20;
  private static final String SELECT = "SELECT v FROM ks.t WHERE k = ?";
  private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    server =
        TestServer.start(
            "<Storage><MaxRequestSizeInMB>1</MaxRequestSizeInMB><MaxReplySizeInMB>1</MaxReplySizeInMB></Storage>",
            new Overrides().nativePort(0),
            Clock.systemUTC());
    try (RawClient client = connect()) {
      client.query(
          "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
      client.query("CREATE TABLE ks.t (k int PRIMARY KEY, v blob)");
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static RawClient connect() throws IOException {
    return RawClient.started(server.nativeAddress());
  }

  private static QueryOptions values(ByteBuffer... values) {
    return options(Arrays.asList(values), Map.of());
  }

  private static QueryOptions options(List<ByteBuffer> positional, Map<String, ByteBuffer> named) {
    return new QueryOptions(
        ProtocolConstants.ConsistencyLevel.ONE,
        positional,
        named,
        true,
        -1,
        null,
        ProtocolConstants.ConsistencyLevel.SERIAL,
        QueryOptions.NO_DEFAULT_TIMESTAMP,
        null,
        QueryOptions.NO_NOW_IN_SECONDS);
  }

  private static ByteBuffer number(int value) {
    return Bytes.ofInt(value).asBuffer();
  }

  private static Query insert(int key, ByteBuffer value) {
    return new Query("INSERT INTO ks.t (k, v) VALUES (?, ?)", values(number(key), value));
  }

  private static ByteBuffer onlyValue(Message reply) {
    return assertInstanceOf(Rows.class, reply).getData().element().get(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 0x41, 0x42})
  void aLaterVersionIsRefusedInTheWordsThatMakeDriversStepDown(int version) throws IOException {
    try (RawClient client = new RawClient(server.nativeAddress(), 4)) {
      byte[] frame = client.frame(7, Options.INSTANCE);
      frame[0] = (byte) version;
      client.send(frame);
      Frame reply = client.receive();
      assertEquals(7, reply.streamId);
      assertError(
          ErrorCode.PROTOCOL_ERROR, "Invalid or unsupported protocol version", reply.message);
    }
  }

  @Test
  void anotherProtocolIsHungUpOn() throws IOException {
    try (RawClient client = new RawClient(server.nativeAddress(), 4)) {
      client.send("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
      assertEquals(0, client.read(1).length);
    }
  }

  @Test
  void theVersionCannotChangeOnAConnection() throws IOException {
    try (RawClient client = connect()) {
      byte[] frame = client.frame(1, Options.INSTANCE);
      frame[0] = 3;
      client.send(frame);
      assertError(ErrorCode.PROTOCOL_ERROR, "Invalid message version", client.receive().message);
    }
  }

  @Test
  void startupComesOnceAndBeforeAnyStatement() throws IOException {
    try (RawClient client = new RawClient(server.nativeAddress(), 3)) {
      assertInstanceOf(Supported.class, client.call(Options.INSTANCE));
      assertError(ErrorCode.PROTOCOL_ERROR, "expecting STARTUP", client.query("USE ks"));
      assertError(ErrorCode.PROTOCOL_ERROR, "compression", client.call(new Startup("zip")));
      assertInstanceOf(Ready.class, client.call(new Startup()));
      assertError(ErrorCode.PROTOCOL_ERROR, "already initialized", client.call(new Startup()));
      assertInstanceOf(SetKeyspace.class, client.query("USE ks"));
    }
  }

  @Test
  void eachKindOfErrorHasItsCode() throws IOException {
    try (RawClient client = connect()) {
      assertError(0x2000, "line 1:", client.query("SELEC 1"));
      assertError(0x2200, "unconfigured", client.query("SELECT * FROM ks.absent"));
      assertError(
          0x2300, "replication", client.query("CREATE KEYSPACE other WITH durable_writes = true"));
      assertError(0x2200, "name", client.query("CREATE TABLE ks.\"a b\" (k int PRIMARY KEY)"));
      assertError(
          0x2200,
          "name",
          client.query(
              "CREATE KEYSPACE \"a b\" WITH replication = {'class': 'NetworkTopologyStrategy'}"));
      assertError(0x2200, "does not exist", client.query("DROP TABLE missing.t"));
      AlreadyExists exists =
          assertInstanceOf(
              AlreadyExists.class, client.query("CREATE TABLE ks.t (k int PRIMARY KEY)"));
      assertEquals("ks.t", exists.keyspace + "." + exists.table);
      byte[] id = new byte[16];
      assertEquals(
          Bytes.wrap(id),
          Bytes.wrap(
              assertInstanceOf(Unprepared.class, client.call(new Execute(id, values()))).id));
    }
  }

  @Test
  void pipelinedRequestsAreAnsweredEachOnItsStream() throws IOException {
    int streams = 500;
    try (RawClient client = connect()) {
      client.send(
          IntStream.range(0, streams)
              .mapToObj(i -> client.frame(i, insert(1000 + i, number(i))))
              .toArray(byte[][]::new));
      for (int i = 0; i < streams; i++) {
        assertEquals(Opcode.RESULT, client.receive().message.opcode);
      }
      byte[] id = ((Prepared) client.call(new Prepare(SELECT))).preparedQueryId;
      client.send(
          IntStream.range(0, streams)
              .mapToObj(i -> client.frame(i, new Execute(id, values(number(1000 + i)))))
              .toArray(byte[][]::new));
      Set<Integer> answered = new HashSet<>();
      while (answered.size() < streams) {
        Frame reply = client.receive();
        assertEquals(number(reply.streamId), onlyValue(reply.message));
        assertTrue(answered.add(reply.streamId));
      }
    }
  }

  @Test
  void aReplyIsNotHeldBackByAHalfSentRequest() throws IOException {
    try (RawClient client = connect()) {
      byte[] second = client.frame(2, new Query("USE ks"));
      for (int cut : List.of(3, RawClient.HEADER_BYTES + 2)) {
        client.send(client.frame(1, Options.INSTANCE), Arrays.copyOf(second, cut));
        assertInstanceOf(Supported.class, client.receive().message);
        client.send(Arrays.copyOfRange(second, cut, second.length));
        assertInstanceOf(SetKeyspace.class, client.receive().message);
      }
    }
  }

  @Test
  void anOversizedRequestIsRefusedByItsSizeAndTheConnectionGoesOn() throws IOException {
    try (RawClient client = connect()) {
      byte[] frame = client.frame(1, insert(1, ByteBuffer.allocate(MEBIBYTE)));
      client.send(frame);
      assertError(
          ErrorCode.INVALID,
          frame.length + " bytes, over the limit of " + MEBIBYTE,
          client.receive().message);
      assertInstanceOf(SetKeyspace.class, client.query("USE ks"));
    }
  }

  @Test
  void anOversizedReplyIsAnErrorAndNeverCutShort() throws IOException {
    ByteBuffer large = ByteBuffer.allocate(MEBIBYTE * 2 / 3);
    try (RawClient client = connect()) {
      client.call(insert(2, large));
      assertEquals(large, onlyValue(client.query("SELECT v FROM ks.t WHERE k = 2")));
      assertError(
          ErrorCode.INVALID,
          "over the limit of " + MEBIBYTE,
          client.query("SELECT v, v FROM ks.t WHERE k = 2"));
    }
  }

  @Test
  void textThatIsNotUtf8IsRefusedRatherThanMended() throws IOException {
    try (RawClient client = connect()) {
      byte[] frame = client.frame(1, new Prepare("USE ks"));
      frame[frame.length - 1] = (byte) 0xe9;
      client.send(frame);
      assertError(ErrorCode.PROTOCOL_ERROR, "UTF-8", client.receive().message);
    }
  }

  @Test
  void theNumberOfNamedValuesIsLimited() throws IOException {
    Map<String, ByteBuffer> named = new HashMap<>();
    while (named.size() <= FrameBuffer.MAX_NAMES) {
      named.put("name" + named.size(), number(1));
    }
    try (RawClient client = connect()) {
      assertError(
          ErrorCode.INVALID,
          "bind by position",
          client.call(new Query(SELECT, options(List.of(), named))));
    }
  }

  @Test
  void aDamagedBodyNeverCausesAnInternalError() throws IOException {
    Random random = new Random(1);
    try (RawClient client = connect()) {
      byte[] id = ((Prepared) client.call(new Prepare(SELECT))).preparedQueryId;
      List<Message> requests =
          List.of(
              insert(3, number(3)),
              new Execute(id, options(List.of(), Map.of("k", number(3)))),
              new Register(List.of("STATUS_CHANGE")),
              new com.datastax.oss.protocol.internal.request.Batch(
                  (byte) 0,
                  List.of("DELETE FROM ks.t WHERE k = ?"),
                  List.of(List.of(number(3))),
                  1,
                  9,
                  1,
                  null,
                  QueryOptions.NO_NOW_IN_SECONDS));
      for (int round = 0; round < 2000; round++) {
        byte[] frame = client.frame(round, requests.get(round % requests.size()));
        frame[RawClient.HEADER_BYTES + random.nextInt(frame.length - RawClient.HEADER_BYTES)] =
            (byte) random.nextInt();
        if (random.nextInt(4) == 0) {
          frame[random.nextBoolean() ? 1 : 4] = (byte) random.nextInt(32);
        }
        client.send(frame);
        Frame reply = client.receive();
        assertEquals(round, reply.streamId);
        assertFalse(
            reply.message instanceof Error error && error.code == ErrorCode.SERVER_ERROR,
            Bytes.wrap(frame).toString());
      }
    }
  }
}
