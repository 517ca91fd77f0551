package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.request.Query;
import com.datastax.oss.protocol.internal.request.Startup;
import com.datastax.oss.protocol.internal.response.Error;
import com.datastax.oss.protocol.internal.response.Ready;
import com.google.common.primitives.Bytes;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Sends frames exactly as a test gives them. */
@SuppressWarnings("JavaLangClash")
final class RawClient implements AutoCloseable {
  static final int HEADER_BYTES = 9;

  private static final FrameCodec<FrameBuffer> CODEC =
      FrameCodec.defaultClient(new Primitives(), Compressor.none());

  private final Socket socket = new Socket();
  private final DataInputStream input;
  private final int version;

  RawClient(InetSocketAddress address, int version) throws IOException {
    this.version = version;
    socket.setReceiveBufferSize(65_536);
    socket.connect(address);
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    input = new DataInputStream(socket.getInputStream());
  }

  static RawClient started(InetSocketAddress address) throws IOException {
    RawClient client = new RawClient(address, 4);
    assertInstanceOf(Ready.class, client.call(new Startup()));
    return client;
  }

  byte[] frame(int stream, Message message) {
    return CODEC
        .encode(Frame.forRequest(version, stream, false, Frame.NO_PAYLOAD, message))
        .bytes()
        .array();
  }

  void send(byte[]... frames) throws IOException {
    socket.getOutputStream().write(Bytes.concat(frames));
  }

  byte[] read(int count) throws IOException {
    return input.readNBytes(count);
  }

  Frame receive() throws IOException {
    byte[] header = new byte[HEADER_BYTES];
    input.readFully(header);
    byte[] body = read((int) Header.read(header, 0).bodyBytes());
    return CODEC.decode(new FrameBuffer(ByteBuffer.wrap(Bytes.concat(header, body))));
  }

  Message call(Message message) throws IOException {
    send(frame(1, message));
    return receive().message;
  }

  Message query(String statement) throws IOException {
    return call(new Query(statement));
  }

  static void assertError(int code, String words, Message reply) {
    Error error = assertInstanceOf(Error.class, reply);
    assertEquals(code, error.code, error.message);
    assertTrue(error.message.contains(words), error.message);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
