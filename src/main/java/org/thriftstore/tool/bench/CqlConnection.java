package org.thriftstore.tool.bench;

import static org.thriftstore.model.Bytes.utf8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.OperatorException;

/**
 * Just enough of version 4 of the native protocol to load a server. A full driver would use more of
 * the shared processors than either server does.
 */
final class CqlConnection implements Closeable {
  private static final int VERSION = 4;
  private static final int ERROR = 0x00;
  private static final int STARTUP = 0x01;
  private static final int QUERY = 0x07;
  private static final int PREPARE = 0x09;
  private static final int EXECUTE = 0x0A;
  private static final int LEVEL_ONE = 0x0001;
  private static final int VALUES_AND_SKIP_METADATA = 0x03;
  private static final int FIRST_TIMEOUT_CODE = 0x1000;
  private static final int LAST_TIMEOUT_CODE = 0x1200;
  private static final int HEADER_BYTES = 9;

  /**
   * An answer to one request.
   *
   * @param body null if the server was unavailable or timed out
   */
  record Reply(int stream, @Nullable Bytes body) {}

  private final Socket socket;
  private final DataInputStream input;
  private final BytesBuilder out = new BytesBuilder();
  private int bodyStart;

  CqlConnection(InetSocketAddress address) throws IOException {
    socket = new Socket(address.getAddress(), address.getPort());
    socket.setTcpNoDelay(true);
    input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    begin(0, STARTUP).addShort(1);
    addShortBytes(utf8("CQL_VERSION"));
    addShortBytes(utf8("3.0.0"));
    exchange();
  }

  void query(String statement) throws IOException {
    begin(0, QUERY);
    addBytes(utf8(statement)).addShort(LEVEL_ONE).addByte(0);
    exchange();
  }

  /** Returns the statement's id. */
  Bytes prepare(String statement) throws IOException {
    begin(0, PREPARE);
    addBytes(utf8(statement));
    Bytes result = exchange();
    int start = Integer.BYTES + Short.BYTES;
    return result.slice(start, start + result.unsignedShortAt(Integer.BYTES));
  }

  /** Adds a request to those that the next {@link #send} sends. */
  void execute(int stream, Bytes id, Bytes... values) {
    begin(stream, EXECUTE);
    addShortBytes(id).addShort(LEVEL_ONE).addByte(VALUES_AND_SKIP_METADATA).addShort(values.length);
    for (Bytes value : values) {
      addBytes(value);
    }
    end();
  }

  void send() throws IOException {
    socket.getOutputStream().write(out.array(), 0, out.length());
    out.truncate(0);
  }

  Reply receive() throws IOException {
    input.readShort();
    int stream = input.readShort();
    int opcode = input.readByte();
    byte[] bytes = new byte[input.readInt()];
    input.readFully(bytes);
    Bytes body = Bytes.wrap(bytes);
    if (opcode != ERROR) {
      return new Reply(stream, body);
    }
    if (body.intAt(0) >= FIRST_TIMEOUT_CODE && body.intAt(0) <= LAST_TIMEOUT_CODE) {
      return new Reply(stream, null);
    }
    throw new OperatorException(
        "The server refused a statement: "
            + body.slice(Integer.BYTES + Short.BYTES, body.length()).toUtf8());
  }

  private Bytes exchange() throws IOException {
    end();
    send();
    Bytes body = receive().body();
    if (body == null) {
      throw new OperatorException("The server is unavailable, or timed out");
    }
    return body;
  }

  private BytesBuilder begin(int stream, int opcode) {
    bodyStart = out.length() + HEADER_BYTES;
    return out.addByte(VERSION).addByte(0).addShort(stream).addByte(opcode).addInt(0);
  }

  private void end() {
    out.setInt(bodyStart - Integer.BYTES, out.length() - bodyStart);
  }

  private BytesBuilder addShortBytes(Bytes bytes) {
    return out.addShort(bytes.length()).add(bytes);
  }

  private BytesBuilder addBytes(Bytes bytes) {
    return out.addInt(bytes.length()).add(bytes);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
