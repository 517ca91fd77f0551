package org.thriftstore.protocol.thrift.transport;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.function.Consumer;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/**
 * Sends any bytes at all, and reads replies with libthrift, which shares no code with the server.
 */
final class RawConnection implements AutoCloseable {
  /**
   * A reply.
   *
   * @param field the id of its result or declared exception, -1 for none, or -2 for an application
   *     exception
   * @param text the result if it is a string, or the exception's message
   */
  record Answer(String name, int sequence, int field, String text) {}

  static final int NO_FIELD = -1;
  static final int APPLICATION_EXCEPTION = -2;

  final Socket socket;
  private final boolean framed;
  private final InputStream input;

  RawConnection(InetSocketAddress address, boolean framed) throws IOException {
    this.framed = framed;
    socket = new Socket(address.getAddress(), address.getPort());
    socket.setSoTimeout(30_000);
    socket.setTcpNoDelay(true);
    input = new BufferedInputStream(socket.getInputStream(), 1024);
  }

  /** A message in this connection's framing, whose arguments the caller writes. */
  byte[] encode(String name, int sequence, boolean strict, Consumer<WireWriter> arguments) {
    WireWriter out = new WireWriter(64);
    out.writeInt(0);
    new MessageHeader(name, TMessageType.CALL, sequence, strict).write(out);
    arguments.accept(out);
    out.setInt(0, out.length() - 4);
    return out.view().slice(framed ? 0 : 4, out.length()).toArray();
  }

  <R> byte[] encode(Call<R> call, int sequence, boolean strict) {
    return encode(
        call.type().name(), sequence, strict, out -> call.type().writeArguments(out, call));
  }

  void send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  Answer receive() throws TException {
    TProtocol protocol = new TBinaryProtocol(new TIOStreamTransport(input), true, true);
    if (framed) {
      protocol.readI32();
    }
    TMessage message = protocol.readMessageBegin();
    if (message.type == TMessageType.EXCEPTION) {
      return new Answer(
          message.name,
          message.seqid,
          APPLICATION_EXCEPTION,
          TApplicationException.readFrom(protocol).getMessage());
    }
    int id = NO_FIELD;
    String text = "";
    for (TField field = protocol.readFieldBegin();
        field.type != TType.STOP;
        field = protocol.readFieldBegin()) {
      id = field.id;
      if (field.type == TType.STRING) {
        text = protocol.readString();
      } else if (id > 0) {
        // A declared exception's message is where an application exception has its own.
        text = TApplicationException.readFrom(protocol).getMessage();
      } else {
        TProtocolUtil.skip(protocol, field.type);
      }
    }
    return new Answer(message.name, message.seqid, id, text);
  }

  /** Reads until the server hangs up, and returns how many bytes came. */
  long drain() throws IOException {
    try {
      return input.transferTo(OutputStream.nullOutputStream());
    } catch (SocketException reset) {
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
