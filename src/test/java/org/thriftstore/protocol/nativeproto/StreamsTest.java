package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.thriftstore.protocol.nativeproto.RawClient.assertError;

import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.ProtocolConstants.ErrorCode;
import com.datastax.oss.protocol.internal.request.Options;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.Register;
import com.datastax.oss.protocol.internal.response.Supported;
import com.datastax.oss.protocol.internal.response.event.SchemaChangeEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thriftstore.cql.ColumnSpec;
import org.thriftstore.cql.CqlEngine;
import org.thriftstore.cql.Result;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** A connection's streams and events, over an engine that is slow or fails on demand. */
class StreamsTest {
  private static TestServer server;

  private final CqlEngine engine = mock(CqlEngine.class);
  private final Network network = new Network(Limits.DEFAULT);
  private final List<String> observed = new CopyOnWriteArrayList<>();
  private NativeProtocol protocol;
  private Listener listener;

  @BeforeAll
  static void startServer() {
    server = TestServer.start("<Storage/>");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void listen() {
    protocol =
        new NativeProtocol(
            server.database(),
            engine,
            network.memory(),
            (peer, call, nanos, error, cause) -> observed.add(call + " " + error));
    listener =
        network.listen(
            "CQL", new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, protocol);
  }

  @AfterEach
  void allMemoryIsGivenBack() {
    listener.close();
    protocol.close();
    assertEquals(0, network.memory().usedBytes());
  }

  private static void createKeyspace(String name) {
    try (ThriftClient client = server.connect()) {
      client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(name, 1, List.of())));
    }
  }

  @Test
  void aSlowStatementDoesNotHoldUpOtherStreams() throws IOException {
    CountDownLatch release = new CountDownLatch(1);
    when(engine.execute(any(), eq("quick"), any())).thenReturn(Result.DONE);
    when(engine.execute(any(), eq("slow"), any()))
        .thenAnswer(
            call -> {
              release.await(20, TimeUnit.SECONDS);
              return Result.DONE;
            });
    try (RawClient client = RawClient.started(listener.address())) {
      client.send(client.frame(1, new Query("slow")), client.frame(2, new Query("quick")));
      assertEquals(2, client.receive().streamId);
      release.countDown();
      assertEquals(1, client.receive().streamId);
    }
  }

  @Test
  void aClientThatStopsReadingDoesNotHoldUpASchemaChange() throws IOException {
    ColumnSpec column = new ColumnSpec("ks", "t", "v", Types.BYTES);
    List<Bytes> moreThanSocketsHold = List.of(Bytes.wrap(new byte[16 << 20]));
    when(engine.execute(any(), any(), any()))
        .thenReturn(new Result.Rows(List.of(column), List.of(moreThanSocketsHold), null));
    try (RawClient client = RawClient.started(listener.address())) {
      client.call(new Register(List.of("SCHEMA_CHANGE")));
      client.send(client.frame(1, new Query("large")));
      long replyBytes = Header.read(client.read(RawClient.HEADER_BYTES), 0).bodyBytes();

      createKeyspace("meanwhile");

      client.read((int) replyBytes);
      Frame event = client.receive();
      assertEquals(-1, event.streamId);
      assertEquals("meanwhile", assertInstanceOf(SchemaChangeEvent.class, event.message).keyspace);
    }
  }

  @Test
  void aDeclaredLengthTakesNoMemory() throws IOException {
    try (RawClient client = RawClient.started(listener.address())) {
      byte[] frame = client.frame(2, new Query("never finished"));
      ByteBuffer.wrap(frame).putInt(RawClient.HEADER_BYTES - Integer.BYTES, 200 << 20);
      client.send(client.frame(1, Options.INSTANCE), frame);
      assertInstanceOf(Supported.class, client.receive().message);
      assertTrue(network.memory().usedBytes() < 100_000);
    }
  }

  @Test
  void failuresTellTheClientWhetherToRetryAndAreObserved() throws IOException {
    when(engine.execute(any(), any(), any()))
        .thenThrow(
            new RequestException(RequestException.Kind.UNAVAILABLE, "disk full"),
            new RequestException(RequestException.Kind.OUTCOME_UNKNOWN, "sync failed"),
            new RequestException(RequestException.Kind.DAMAGED, "file 7 is damaged"));
    try (RawClient client = RawClient.started(listener.address())) {
      assertError(ErrorCode.UNAVAILABLE, "disk full", client.query("any"));
      assertError(ErrorCode.WRITE_TIMEOUT, "sync failed", client.query("any"));
      assertError(ErrorCode.SERVER_ERROR, "file 7", client.query("any"));
    }
    assertEquals(
        List.of("STARTUP null", "QUERY UNAVAILABLE", "QUERY WRITE_TIMEOUT", "QUERY SERVER_ERROR"),
        observed);
  }
}
